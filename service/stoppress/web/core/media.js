// What the stylesheets ask of the device, for scripts that must agree with them.

export const wide = matchMedia("(min-width: 900px)");
export const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
