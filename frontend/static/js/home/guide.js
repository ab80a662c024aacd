/** Unfolds the topic of the rules that the address names, such as /rules#dice. */

function unfold() {
  const topic = document.getElementById(location.hash.slice(1));
  if (!(topic instanceof HTMLDetailsElement)) return;
  topic.open = true;
  topic.scrollIntoView();
}

addEventListener("hashchange", unfold);
unfold();

export {};
