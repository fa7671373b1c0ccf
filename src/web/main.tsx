import { render } from "preact";

render(<a href="/docs">API reference</a>, document.body);
