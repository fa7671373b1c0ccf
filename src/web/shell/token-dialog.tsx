import { useState } from "preact/hooks";
import { service } from "../api/client.ts";
import { token } from "../api/request.ts";
import { useAction } from "../hooks/use-action.ts";
import { Dialog } from "../ui/dialog.tsx";
import { TextField } from "../ui/field.tsx";
import { Form } from "../ui/form.tsx";
import { Problem } from "../ui/problem.tsx";

export function TokenDialog({ onAccepted, onClose }: { onAccepted(): Promise<void>; onClose(): void }) {
  const [typed, setTyped] = useState("");
  const { run, busy, error } = useAction();

  async function signIn() {
    token.set(typed.trim());
    try {
      await service.access();
    } catch (refusal) {
      token.clear();
      throw refusal;
    }
    await onAccepted();
  }

  return (
    <Dialog title="This fragtag server needs a token" onClose={onClose}>
      <Form onSubmit={() => run(signIn)}>
        <p class="muted">
          Enter the <code>FRAGTAG_TOKEN</code> that it was started with, or its <code>FRAGTAG_READ_TOKEN</code> to look
          without changing anything.
        </p>
        <TextField
          label="Token"
          type="password"
          hint="It is kept until you close this tab."
          pattern="\s*[!-~]+\s*"
          required
          autofocus
          value={typed}
          onChange={setTyped}
        />
        <Problem error={error} />
        <button type="submit" class="primary" disabled={busy}>
          Sign in
        </button>
      </Form>
    </Dialog>
  );
}
