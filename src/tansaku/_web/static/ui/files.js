// Files to and from the user's own machine.
import { Refused, request } from "../api.js";
import { t } from "../words.js";
import { busyMarks, useAction } from "./button.js";
import { useWaitFor } from "./form.js";
import { html, useRef, useState } from "./html.js";
import { toast } from "./toast.js";

export function requireWithin(megabytes, blob, name = blob.name) {
  if (blob.size > megabytes * 2 ** 20) throw new Refused(t("ui.file_too_large", { name, megabytes }));
}

/** Gives a file or a text as the API takes it. The server finds the encoding. */
export async function asUpload(content, name = content.name, megabytes = 2) {
  const blob = new Blob([content]);
  requireWithin(megabytes, blob, name);
  const address = await new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(new Refused(t("ui.failed")));
    reader.readAsDataURL(blob);
  });
  return { kind: "file", name, data: address.split(",")[1] ?? "" };
}

/** `onFiles` is given the chosen files as its arguments. The form around the button waits for it. */
export function FileButton({ accept, multiple, onFiles, children, ...props }) {
  const input = useRef();
  const waitFor = useWaitFor();
  const [take, busy] = useAction((...files) => waitFor(onFiles(...files)));
  function chosen() {
    const files = [...input.current.files];
    input.current.value = ""; // so that the same file, once mended, can be chosen again
    return files.length > 0 && take(...files);
  }
  return html`
    <button type="button" onClick=${() => busy || input.current.click()} ...${busyMarks(busy)} ...${props}>${children}</button>
    <input type="file" hidden ref=${input} accept=${accept} multiple=${multiple} onChange=${chosen} />`;
}

/** Gives the props that let files be dropped on an element. It has `data-dropping` while they hover. */
export function useDrops(onFiles) {
  const [hovering, setHovering] = useState(false);
  function follow(event) {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    setHovering(event.type === "dragover");
    if (event.type === "drop" && event.dataTransfer.files.length > 0) return onFiles(...event.dataTransfer.files);
  }
  return { onDragOver: follow, onDragLeave: follow, onDrop: follow, "data-dropping": hovering || undefined };
}

export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Saves what the server writes, under the name that it gives. */
export async function saveFetched(path, query) {
  const reply = await request(path, { query });
  const name = decodeURIComponent(reply.headers.get("Content-Disposition").split("UTF-8''")[1]);
  download(name, await reply.blob());
  toast(t("ui_export.saved", { name }));
}
