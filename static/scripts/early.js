// A tool before Python: what the user does to it is kept as actions, for Python to answer.

/** Shows a link's text and choices in a rendered tool. Python reads the link properly later. */
export function seed(root, link) {
  fill(root, new URLSearchParams(link.replace(/^#/, "")));
}

export function fill(root, values) {
  for (const [name, value] of values) {
    for (const field of root.querySelectorAll("textarea, [type=radio]")) {
      if (field.name === name) show(field, value);
    }
  }
}

function show(field, value) {
  if (field.type === "radio") {
    if (field.value === value) field.checked = true;
  } else {
    if (field.value !== value) field.value = value; // Setting it would end the browser's own undo.
    field.removeAttribute("data-example");
    field.previousSibling.textContent = `${value.slice(0, 600)}\n`; // The field grows with its mirror.
  }
}

// Done seconds later, these would overwrite the clipboard, or work on a result that the user never saw.
const AT_ONCE = /^(copy|share|paste|download.*)$/;

/** Appends to `actions` until the returned function is called. */
export function record(root, actions) {
  const keep = (name, value) => {
    if (actions.at(-1)?.[0] === name) actions.pop();
    actions.push([name, value]);
    root.toggleAttribute("data-stale", true);
  };
  const keepField = (field) => keep(field.name, field.type === "checkbox" && !field.checked ? "" : field.value);
  const listening = new AbortController();
  root.addEventListener("input", ({ target }) => target.type === "file" || keepField(target), listening);
  root.addEventListener(
    "click",
    ({ target }) => {
      const button = target.closest("button[name]");
      const input = root.querySelector("[data-role=input]");
      if (button?.name === "clear") show(input, ""), input.focus();
      if (button && !AT_ONCE.test(button.name)) keep(button.name, button.value);
    },
    listening,
  );
  // What was done before even this script had arrived.
  for (const field of root.querySelectorAll("input, select, textarea")) {
    if (field.type !== "file" && isChanged(field)) keepField(field);
  }
  return () => listening.abort();
}

function isChanged(field) {
  if (field.options) return !field.selectedOptions[0].defaultSelected;
  if (field.type === "radio" || field.type === "checkbox") return field.checked && !field.defaultChecked;
  return field.value !== field.defaultValue.replace(/\r\n?/g, "\n");
}
