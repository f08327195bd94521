import { render } from "preact";
import { takeToken } from "./data/api.ts";
import { App } from "./shell/app.tsx";

takeToken();
// Pasting a restarted server's address changes only the fragment, which loads nothing by itself.
addEventListener("hashchange", () => takeToken() && location.reload());
render(<App />, document.body.appendChild(document.createElement("div")));
