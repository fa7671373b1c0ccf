const SAMPLES = new Map([
  [
    "address-uk",
    [
      "Please send it to Flat 2, 25 St Nicholas Street, Ipswich IP1 1TW before Friday.",
      "rose cottage mill lane long melford suffolk co10 9ly",
      "PO Box 412, Leeds LS1 4AP",
    ],
  ],
  [
    "address-us",
    [
      "Ship it to 1200 N Lake Shore Dr Apt 14B, Chicago, IL 60610 by Monday.",
      "88 w 3rd ave ste 200 san mateo ca 94402",
      "PO Box 1807, Austin, TX 78767",
    ],
  ],
  [
    "forum",
    [
      "My laptop will not wake from sleep since the last update. I tried reinstalling the driver. Does anyone know how to fix this?",
      "@sam is version 2.4.1 out yet? I paid $30 on 3 March, see https://example.com/orders #billing",
    ],
  ],
]);

export function samplesFor(starter: string | null): string[] {
  return SAMPLES.get(starter ?? "") ?? [];
}
