// Asks for the page again every two seconds, and changes only what differs, so that the reader keeps their place.
const notice = document.getElementById("notice");
const language = document.documentElement.lang;
const inLocalTime = new Intl.DateTimeFormat(language === "en" ? "en-GB" : language, {
  weekday: "short", day: "numeric", month: "short", year: "numeric",
  hour: "2-digit", minute: "2-digit", timeZoneName: "short",
});
let shown = null;
let failures = 0;

function localise(page) {
  for (const time of page.querySelectorAll("time")) {
    time.textContent = inLocalTime.format(new Date(time.dateTime));
  }
}

function patch(node, fresh) {
  if (node.isEqualNode(fresh)) return;
  if (node.nodeType !== Node.ELEMENT_NODE || node.nodeName !== fresh.nodeName || node.id !== fresh.id) {
    node.replaceWith(fresh);
    return;
  }
  for (const name of node.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  const children = [...node.childNodes];
  const wanted = [...fresh.childNodes];
  wanted.forEach((child, n) => (children[n] ? patch(children[n], child) : node.append(child)));
  children.slice(wanted.length).forEach((child) => child.remove());
}

function show(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const upgraded = ["style", "script"].some(
    (tag) => fresh.querySelector(tag).textContent !== document.querySelector(tag).textContent,
  );
  if (upgraded || fresh.documentElement.lang !== language) return location.reload();
  localise(fresh);
  document.title = fresh.title;
  patch(document.getElementById("page"), fresh.getElementById("page"));
}

async function refresh() {
  const answer = await fetch(location.pathname, { cache: "no-cache", signal: AbortSignal.timeout(20000) });
  if (answer.status === 404) {
    shown = null;
    document.getElementById("page").replaceChildren();
    document.title = notice.textContent = notice.dataset.gone;
    return;
  }
  if (!answer.ok) throw new Error(answer.statusText);
  const html = await answer.text();
  if (html !== shown) show(html);
  shown = html;
  notice.textContent = "";
}

async function watch() {
  try {
    if (!document.hidden) await refresh();
    failures = 0;
  } catch {
    if (++failures > 1) notice.textContent = notice.dataset.lost;
  }
  setTimeout(watch, 2000);
}

// Without this, lighting a path jumps to its last match.
document.addEventListener("click", (click) => {
  const link = click.target.closest(".tie a");
  if (!link || click.ctrlKey || click.metaKey) return;
  click.preventDefault();
  const sheet = link.closest(".scroll");
  const [across, down] = [sheet.scrollLeft, scrollY];
  location.replace(link.href);
  sheet.scrollLeft = across;
  scrollTo(0, down);
  link.focus({ preventScroll: true });
});

// Nobody scrolls a stream, so an overlay that is taller than its screen turns its own pages.
function turnPage() {
  const atEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 16;
  scrollTo({ top: atEnd ? 0 : scrollY + 0.85 * innerHeight, behavior: "smooth" });
}

if (document.documentElement.classList.contains("overlay")) setInterval(turnPage, 10000);
localise(document);
setTimeout(watch, 2000);
