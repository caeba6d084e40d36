// The oldest browsers that the board is built for, and a check that its styles need no newer one.
import doiuse from "doiuse";
import postcss from "postcss";

const OLDEST = { chrome: 110, firefox: 115, safari: 16 };
// Safari lacks it only on the desktop, where there is no touch.
const HARMLESS = ["css-touch-action"];

export const TARGET = ["es2022", ...Object.entries(OLDEST).map((named) => named.join(""))];

/** esbuild rewrites newer syntax, but passes a selector or a property that a target lacks. */
export async function unsupportedIn(css) {
  const lacking = [];
  const check = doiuse({
    browsers: Object.entries(OLDEST).map((named) => named.join(" ")),
    ignore: HARMLESS,
    onFeatureUsage: ({ featureData: { title, missing } }) => {
      if (missing) lacking.push(`${title} is missing from ${missing}`);
    },
  });
  await postcss(check).process(css, { from: undefined });
  return lacking;
}
