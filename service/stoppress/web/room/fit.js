// Nobody can scroll a TV, so a crowded screen is set in smaller type until it fits. The
// stylesheet says how small each kind of screen may go.

import { wide } from "../core/media.js";

const STEP = 0.04;
const SMALLEST = 0.56;
const root = document.documentElement;

export function fitToScreen() {
  resetFit();
  if (!wide.matches) return;
  for (
    let fit = 1 - STEP;
    fit >= SMALLEST && document.body.offsetHeight > innerHeight;
    fit -= STEP
  ) {
    const before = getComputedStyle(root).fontSize;
    root.style.setProperty("--fit", fit);
    if (getComputedStyle(root).fontSize === before) return;
  }
}

export function resetFit() {
  root.style.removeProperty("--fit");
}
