/**
 * Keeps a page live while the browser translates it.
 *
 * A translator replaces our text nodes with its own, and Preact would go on updating the detached ones. So
 * our nodes are put back before each render, and the translated ones restored wherever the text is unchanged.
 */

/** @type {Map<Node, ChildNode[]>} Our own children of each node that the translator has changed. */
const originals = new Map();
const observer = new MutationObserver(note);

/** @param {Node} root Nothing but Preact and a translator may change it. */
export const watch = (root) => observer.observe(root, { childList: true, subtree: true });

/** @param {() => void} draw */
export function untranslated(draw) {
  note(observer.takeRecords());
  const swaps = [...originals].map(([parent, ours]) => ({
    parent,
    ours,
    theirs: [...parent.childNodes],
    words: ours.map((node) => node.nodeValue),
  }));
  for (const { parent, ours } of swaps) arrange(parent, ours);
  draw();
  for (const { parent, ours, theirs, words } of swaps) {
    const now = [...parent.childNodes];
    const same =
      now.length === ours.length &&
      now.every((node, at) => node === ours[at] && node.nodeValue === words[at]);
    if (same && parent.isConnected) arrange(parent, theirs);
    else originals.delete(parent);
  }
  observer.takeRecords();
}

/**
 * Reconstructs each changed node's original children, by undoing the mutations in reverse order.
 * @param {MutationRecord[]} records
 */
function note(records) {
  const fresh = records.filter(({ target }) => !originals.has(target));
  for (const { target, addedNodes, removedNodes, nextSibling } of fresh.reverse()) {
    const added = new Set(addedNodes);
    const ours = (originals.get(target) ?? [...target.childNodes]).filter((node) => !added.has(node));
    const at = nextSibling ? ours.indexOf(/** @type {ChildNode} */ (nextSibling)) : ours.length;
    ours.splice(at, 0, .../** @type {NodeListOf<ChildNode>} */ (removedNodes));
    originals.set(target, ours);
  }
}

/**
 * Moves only what is out of place, since an element that is moved loses its focus and scroll.
 * @type {(parent: Node, nodes: ChildNode[]) => void}
 */
function arrange(parent, nodes) {
  for (const child of [...parent.childNodes]) if (!nodes.includes(child)) child.remove();
  for (const [at, node] of nodes.entries()) {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
  }
}
