import { useCollection } from "../hooks/use-collection.ts";
import { hrefTo } from "../hooks/use-route.ts";
import { Empty } from "../ui/empty.tsx";

export function NoTypes() {
  return (
    <div class="card">
      <Empty title="No types yet">
        Label a text in <a href={hrefTo(useCollection().info.name, "try")}>Try</a>, and its types appear here.
      </Empty>
    </div>
  );
}
