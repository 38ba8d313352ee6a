// Draws on a canvas in the page's own colours and typefaces.

const SMALLEST_TYPE = 14;

/** An area is `[left, top, width, height]`. */
export class Press {
  #style = getComputedStyle(document.documentElement);

  constructor(pen) {
    this.pen = Object.assign(pen, { textAlign: "center", lineWidth: 6 });
  }

  box(colour, area) {
    this.#ink(colour).fillRect(...area);
  }

  disc(colour, [x, y], radius) {
    this.#shape(colour, () => this.pen.arc(x, y, radius, 0, 2 * Math.PI));
  }

  burst([x, y], radius, points = 32) {
    this.#shape("yellow", () => {
      for (let point = 0; point < points; point++) {
        const [angle, reach] = [(2 * Math.PI * point) / points, radius * (point % 2 ? 0.76 : 1)];
        this.pen.lineTo(x + reach * Math.cos(angle), y + reach * Math.sin(angle));
      }
    });
  }

  /** Centres text in an area, as large as fits. */
  type(text, face, colour, [left, top, width, height], largest = height) {
    const pen = this.#ink(colour);
    let size = largest + 1;
    let lines;
    const overflows = () =>
      lines.length * size * 1.08 > height ||
      lines.some((line) => pen.measureText(line).width > width);
    do {
      size -= 1;
      pen.font = `${size}px ${this.#style.getPropertyValue(`--${face}`)}`;
      lines = this.#wrap(text, width);
    } while (size > SMALLEST_TYPE && overflows());
    const middle = top + (height + pen.measureText("H").actualBoundingBoxAscent) / 2;
    for (const [index, line] of lines.entries()) {
      const y = middle + (index - (lines.length - 1) / 2) * size * 1.08;
      pen.fillText(line, left + width / 2, y, width);
    }
  }

  #wrap(text, width) {
    const [first, ...words] = text.split(" ");
    const lines = [first];
    for (const word of words) {
      const longer = `${lines.at(-1)} ${word}`;
      if (this.pen.measureText(longer).width <= width) lines[lines.length - 1] = longer;
      else lines.push(word);
    }
    return lines;
  }

  #shape(colour, trace) {
    const pen = this.#ink(colour);
    pen.beginPath();
    trace();
    pen.closePath();
    pen.fill();
    pen.stroke();
  }

  #ink(colour) {
    return Object.assign(this.pen, { fillStyle: this.#style.getPropertyValue(`--${colour}`) });
  }
}
