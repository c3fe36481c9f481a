// The inputs that a scene asks for.

export class Controls {
  #parent;

  constructor(parent) {
    this.#parent = parent;
    parent.replaceChildren();
  }

  checkbox(text, checked) {
    return this.#labelled(Object.assign(document.createElement("input"), { type: "checkbox", checked }), text);
  }

  // A checkbox with a line that says what it does, and a button that shows it.
  explainedCheckbox(text, checked, line, onShow) {
    const row = Object.assign(document.createElement("div"), { className: "explained" });
    const parts = new Controls(this.#parent.appendChild(row));
    const checkbox = parts.checkbox(text, checked);
    parts.button("Show me", onShow).ariaLabel = `Show me: ${text}`;
    row.append(Object.assign(document.createElement("small"), { textContent: line }));
    return checkbox;
  }

  // Its value is the index of a choice.
  menu(text, choices) {
    const select = document.createElement("select");
    select.append(...choices.map((choice, index) => new Option(choice, index)));
    return this.#labelled(select, text);
  }

  // A row of buttons, one of them pressed.
  choice(names, chosen, onChoose) {
    const row = Object.assign(document.createElement("div"), { className: "choice" });
    const buttons = new Controls(this.#parent.appendChild(row));
    names.forEach((name, index) => {
      const button = buttons.button(name, () => {
        onChoose(index);
        // The controls may have been made again, and the keyboard should not lose its place.
        this.#parent.querySelector(".choice [aria-pressed=true]")?.focus();
      });
      button.ariaPressed = index === chosen;
    });
  }

  button(textContent, onclick) {
    return this.#parent.appendChild(Object.assign(document.createElement("button"), { textContent, onclick }));
  }

  #labelled(input, text) {
    this.#parent.appendChild(document.createElement("label")).append(input, ` ${text}`);
    return input;
  }
}
