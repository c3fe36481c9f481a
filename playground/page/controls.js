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

  // Its value is the index of a choice.
  menu(text, choices) {
    const select = document.createElement("select");
    select.append(...choices.map((choice, index) => new Option(choice, index)));
    return this.#labelled(select, text);
  }

  button(textContent, onclick) {
    return this.#parent.appendChild(Object.assign(document.createElement("button"), { textContent, onclick }));
  }

  #labelled(input, text) {
    this.#parent.appendChild(document.createElement("label")).append(input, ` ${text}`);
    return input;
  }
}
