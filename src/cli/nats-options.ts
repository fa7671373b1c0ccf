import { type Command, Option } from "commander";
import { wholeNumber } from "./options.ts";

const FILES = {
  creds: "a NATS credentials file, with a user's JWT and seed",
  nkey: "a file that holds an NKey seed",
  ca: "the certificates to trust for TLS, as PEM",
  cert: "this client's TLS certificate, as PEM",
  key: "that certificate's private key, as PEM",
};

const NATS = "NATS:";

/** `--nats`, and the settings that go with it. Their values are a `NatsSettings`. */
export function addNatsOptions(command: Command, purpose: string): Command {
  const help = `${purpose}: nats://[user:password@]host[:port] or tls://..., with commas between servers`;
  command.addOption(new Option("--nats <url>", help).env("FRAGTAG_NATS").helpGroup(NATS));
  for (const [name, what] of Object.entries(FILES)) {
    const option = new Option(`--nats-${name} <file>`, what);
    command.addOption(option.env(`FRAGTAG_NATS_${name.toUpperCase()}`).helpGroup(NATS));
  }
  return command;
}

const DAY_SECONDS = 86_400;

/** Likewise for `tag`, which also needs to know when to give up. */
export function addNatsTagOptions(command: Command): Command {
  return addNatsOptions(command, "tag on the workers there").addOption(
    new Option("--nats-timeout <seconds>", "give up after this long with no result")
      .env("FRAGTAG_NATS_TIMEOUT")
      .default(120)
      .argParser(wholeNumber(1, DAY_SECONDS))
      .helpGroup(NATS),
  );
}
