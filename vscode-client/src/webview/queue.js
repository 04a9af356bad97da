// Brings the server's page of a queue to life. The Eclipse plug-in runs this file too, as it is, so it is not TypeScript.

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */
/** @typedef {import("./messages").FromQueue} FromQueue */

/**
 * @param {(message: FromQueue) => void} post
 * @returns {(html: string) => void} shows a page in place of whatever the document holds
 */
export function queueView(post) {
  const root = document.createElement("div");
  root.className = "queue";
  let marks = "";

  root.addEventListener("input", ({ target }) => {
    if (isControl(target)) {
      post({ choose: { ...choicesOf(target), [target.name]: target.value } });
    }
  });
  root.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement) {
      target.focus();
      post({ choose: choicesOf(target) });
    } else if (target instanceof Element && !target.closest("input, select, textarea")) {
      const place = target.closest("[data-open]")?.getAttribute("data-open");
      if (place) {
        post({ open: /** @type {import("vscode-languageclient").Location} */ (parse(place)) });
      }
    }
  });

  return (html) => {
    if (!root.isConnected) {
      document.body.replaceChildren(root);
    }
    // The server escapes the user's text.
    const page = document.createElement("template");
    page.innerHTML = html;
    keepingFocus(root, (typedIn) => {
      update(root, page.content, typedIn);
    });
    const marked = [...root.querySelectorAll("section:not([data-keep]) :is(tr, rect)[data-marked]")];
    const newMarks = marked.map((element) => element.getAttribute("data-open")).join();
    if (newMarks !== marks && !document.hasFocus()) {
      marked.at(-1)?.scrollIntoView({ block: "nearest" });
      marked[0]?.scrollIntoView({ block: "nearest" });
    }
    marks = newMarks;
  };
}

/** @type {(json: string) => unknown} */
const parse = JSON.parse;

/** @param {Element} element */
function choicesOf(element) {
  return /** @type {Record<string, string>} */ (parse(element.getAttribute("data-choose") ?? "{}"));
}

/**
 * @param {unknown} node
 * @returns {node is Control}
 */
function isControl(node) {
  return node instanceof HTMLInputElement || node instanceof HTMLSelectElement || node instanceof HTMLTextAreaElement;
}

/**
 * Where a change moves the control that is being typed in, its successor gets the focus and the text.
 *
 * @param {Element} root
 * @param {(typedIn: Control | undefined) => void} change
 */
function keepingFocus(root, change) {
  const active = document.activeElement;
  const old = document.hasFocus() && isControl(active) ? active : undefined;
  change(old);
  const successor = old && !old.isConnected && root.querySelector(`[name="${CSS.escape(old.name)}"]`);
  if (old && isControl(successor)) {
    successor.value = old.value;
    successor.focus();
    if ("selectionStart" in old && "selectionStart" in successor) {
      successor.setSelectionRange(old.selectionStart, old.selectionEnd);
    }
  }
}

/**
 * Changes only what differs, so that a caret, an open list and a click whose button is down all survive.
 *
 * @param {Node} shown
 * @param {Node} wanted
 * @param {Control | undefined} typedIn
 */
function update(shown, wanted, typedIn) {
  const children = [...wanted.childNodes];
  [...shown.childNodes].slice(children.length).forEach((extra) => {
    extra.remove();
  });
  children.forEach((child, index) => {
    const old = shown.childNodes[index];
    if (!old) {
      shown.appendChild(child);
    } else if (old instanceof Element && child instanceof Element && isSame(old, child)) {
      updateElement(old, child, typedIn);
    } else if (!old.isEqualNode(child)) {
      old.replaceWith(child);
    }
  });
}

/**
 * @param {Element} one
 * @param {Element} other
 */
function isSame(one, other) {
  return one.tagName === other.tagName && one.getAttribute("name") === other.getAttribute("name");
}

/**
 * @param {Element} shown
 * @param {Element} wanted
 * @param {Control | undefined} typedIn
 */
function updateElement(shown, wanted, typedIn) {
  const value = shown === typedIn ? typedIn.value : isControl(wanted) ? wanted.value : "";
  // Whether a <details> is open is the user's affair.
  for (const name of shown.getAttributeNames().filter((each) => each !== "open" && !wanted.hasAttribute(each))) {
    shown.removeAttribute(name);
  }
  for (const attribute of [...wanted.attributes].filter((each) => shown.getAttribute(each.name) !== each.value)) {
    shown.setAttribute(attribute.name, attribute.value);
  }
  if (!wanted.hasAttribute("data-keep")) {
    update(shown, wanted, typedIn);
  }
  if (isControl(shown) && shown.value !== value) {
    shown.value = value;
  }
}
