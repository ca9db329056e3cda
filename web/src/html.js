import htm from "htm";
import { h } from "preact";

/** The tag for markup. Whatever is interpolated becomes text or an attribute, never HTML. */
export const html = /** @type {(strings: TemplateStringsArray, ...values: unknown[]) => import("preact").VNode} */ (
  htm.bind(h)
);
