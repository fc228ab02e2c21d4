"use strict";
// The keys, the filter and the viewer of gallery.html, over the cards that report_html.c writes.

const KINDS = ["expected", "got", "difference"];
const PATCH_SIDE = 8, MOST_ZOOM = 128, GRID_ZOOM = 12, PAN_PIXELS = 60, SLIDER_STEP = 5;
const [filter, notice, viewer, stage, slider] =
    ["filter", "notice", "viewer", "stage", "slider"].map(id => document.getElementById(id));
const cards = [...document.querySelectorAll("article")];

// `x` and `y` are the point of the picture, in its pixels, that lies at the middle of a pane.
const view = {card: null, mode: "slider", zoom: 1, x: 0, y: 0, width: 1, height: 1, pointed: ""};

const panes = KINDS.map(kind => {
    const element = stage.querySelector(`.${kind}`);
    const [image, grid, patch] =
        ["img", "div", "div"].map(tag => element.appendChild(document.createElement(tag)));
    image.alt = kind;
    grid.className = "grid";
    patch.className = "patch";
    return {kind, element, image, grid, patch};
});

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const picture = (card, kind) => card.querySelector(`figure.${kind} img`);
const worstPatch = () => view.card.dataset.patch ? view.card.dataset.patch.split(",").map(Number) : null;

// ---- The viewer ----

function isShown(kind) {
    if (!picture(view.card, kind)) return false;
    return view.mode === "all" || view.mode === kind || (view.mode === "slider" && kind !== "difference");
}

const shownPanes = () => panes.filter(pane => !pane.element.hidden);

// Where the picture's top left corner is in a pane.
function corner(pane) {
    return [Math.round(pane.element.clientWidth / 2 - view.x * view.zoom),
            Math.round(pane.element.clientHeight / 2 - view.y * view.zoom)];
}

function place(element, [left, top], x, y, width, height) {
    Object.assign(element.style, {
        left: `${left + x * view.zoom}px`, top: `${top + y * view.zoom}px`,
        width: `${width * view.zoom}px`, height: `${height * view.zoom}px`});
}

function draw() {
    if (!panes.some(pane => isShown(pane.kind))) view.mode = "slider";
    view.x = clamp(view.x, 0, view.width);
    view.y = clamp(view.y, 0, view.height);
    stage.dataset.mode = view.mode;
    stage.style.setProperty("--split", `${slider.value}%`);
    slider.disabled = view.mode !== "slider";
    for (const button of viewer.querySelectorAll("button[data-mode]"))
        button.setAttribute("aria-pressed", button.dataset.mode === view.mode);
    for (const pane of panes) pane.element.hidden = !isShown(pane.kind);
    const patch = worstPatch();
    for (const pane of shownPanes()) {
        const at = corner(pane), {naturalWidth: width, naturalHeight: height} = pane.image;
        place(pane.image, at, 0, 0, width, height);
        place(pane.grid, at, 0, 0, width, height);
        pane.grid.hidden = view.zoom < GRID_ZOOM;
        pane.grid.style.backgroundSize = `${view.zoom}px ${view.zoom}px`;
        pane.patch.hidden = !patch;
        if (patch)
            place(pane.patch, at, ...patch, Math.min(PATCH_SIDE, width), Math.min(PATCH_SIDE, height));
    }
    document.getElementById("readout").textContent = `${Math.round(100 * view.zoom)}%${view.pointed}`;
}

// A whole number of screen pixels to each of the picture's, wherever there is room for one.
function setZoom(zoom) {
    view.zoom = clamp(zoom >= 1 ? Math.floor(zoom) : zoom, 1 / MOST_ZOOM, MOST_ZOOM);
}

function frame(x, y, width, height) {
    const {clientWidth, clientHeight} = shownPanes()[0].element;
    setZoom(Math.min(clientWidth / width, clientHeight / height));
    [view.x, view.y] = [x, y];
}

const fit = () => frame(view.width / 2, view.height / 2, view.width, view.height);

function goToWorstPatch() {
    const patch = worstPatch();
    if (patch) frame(...patch.map(at => at + PATCH_SIDE / 2), 3 * PATCH_SIDE, 3 * PATCH_SIDE);
}

async function inspect(card) {
    if (!card || !picture(card, "got")) return;
    view.card = card;
    view.pointed = "";
    viewer.ariaBusy = true;
    document.getElementById("title").textContent = card.querySelector("h2").textContent;
    document.getElementById("facts").textContent = card.querySelector("p").textContent;
    document.getElementById("command").textContent = card.querySelector("code")?.textContent ?? "";
    if (!viewer.open) viewer.showModal();
    const used = panes.filter(pane => picture(card, pane.kind));
    for (const pane of used) pane.image.src = picture(card, pane.kind).src;
    await Promise.allSettled(used.map(pane => pane.image.decode()));
    if (view.card !== card) return;
    view.width = Math.max(1, ...used.map(pane => pane.image.naturalWidth));
    view.height = Math.max(1, ...used.map(pane => pane.image.naturalHeight));
    draw();
    fit();
    draw();
    viewer.ariaBusy = false;
}

// The point of the picture that is under the pointer.
function pointOf(event) {
    const pane = shownPanes().find(each => each.element.contains(event.target)) ?? shownPanes()[0];
    const box = pane.element.getBoundingClientRect(), [left, top] = corner(pane);
    return [(event.clientX - box.left - left) / view.zoom, (event.clientY - box.top - top) / view.zoom];
}

function pan(across, down) {
    view.x += across / view.zoom;
    view.y += down / view.zoom;
}

stage.addEventListener("pointermove", event => {
    if (event.buttons) pan(-event.movementX, -event.movementY);
    const [x, y] = pointOf(event).map(Math.floor);
    const isInside = x >= 0 && y >= 0 && x < view.width && y < view.height;
    view.pointed = isInside ? `, pixel ${x},${y} (${x},${view.height - 1 - y} from the bottom)` : "";
    draw();
});

stage.addEventListener("wheel", event => {
    event.preventDefault();
    const [x, y] = pointOf(event), before = view.zoom;
    setZoom(event.deltaY < 0 ? Math.max(before * 1.25, before >= 1 ? before + 1 : 0) : before / 1.25);
    view.x = x + (view.x - x) * before / view.zoom;
    view.y = y + (view.y - y) * before / view.zoom;
    draw();
}, {passive: false});

slider.addEventListener("input", draw);
addEventListener("resize", () => viewer.open && draw());
viewer.addEventListener("close", () => view.card.focus());

// ---- The list ----

const currentCard = () => viewer.open ? view.card : document.activeElement.closest("article");

function move(step) {
    const among = cards.filter(card => !card.hidden && (!viewer.open || picture(card, "got")));
    const card = among[clamp(among.indexOf(currentCard()) + step, 0, among.length - 1)];
    if (viewer.open) inspect(card);
    else card?.focus();
}

// The selection is there for Ctrl-C where a browser refuses the clipboard.
async function copy(code) {
    if (!code) return;
    getSelection().selectAllChildren(code);
    try {
        await navigator.clipboard.writeText(code.textContent);
        notice.textContent = "Copied";
    } catch {
        notice.textContent = "Selected: press Ctrl-C";
    }
}

filter.addEventListener("input", () => {
    const wanted = filter.value.trim().toLowerCase();
    for (const card of cards)
        card.hidden = !card.querySelector("h2").textContent.toLowerCase().includes(wanted);
    notice.textContent = `${cards.filter(card => !card.hidden).length} of ${cards.length}`;
});

// ---- Keys, and the buttons that stand for them ----

const setMode = mode => () => { view.mode = mode; };
const slide = step => () => { slider.valueAsNumber += step; };

const listKeys = {
    j: () => move(1), k: () => move(-1),
    c: () => copy((currentCard() ?? document).querySelector("code")),
    "/": () => filter.select(),
    Enter: () => inspect(currentCard()),
};
const viewerKeys = {
    j: listKeys.j, k: listKeys.k, c: () => copy(document.getElementById("command")),
    Escape: () => viewer.close(),
    1: setMode("slider"), 2: setMode("expected"), 3: setMode("got"), 4: setMode("difference"),
    5: setMode("all"),
    "+": () => setZoom(view.zoom * 2), "=": () => setZoom(view.zoom * 2),
    "-": () => setZoom(view.zoom / 2), 0: fit, w: goToWorstPatch,
    ",": slide(-SLIDER_STEP), ".": slide(SLIDER_STEP),
    ArrowLeft: () => pan(-PAN_PIXELS, 0), ArrowRight: () => pan(PAN_PIXELS, 0),
    ArrowUp: () => pan(0, -PAN_PIXELS), ArrowDown: () => pan(0, PAN_PIXELS),
};

function press(key) {
    const action = (viewer.open ? viewerKeys : listKeys)[key];
    action?.();
    if (action && viewer.open) draw();
    return Boolean(action);
}

function isForTarget({key, target}) {
    return (target === slider && key.startsWith("Arrow")) || (key === "Enter" && target.matches("a, button"));
}

addEventListener("keydown", event => {
    if (event.ctrlKey || event.metaKey || event.altKey || isForTarget(event)) return;
    if (event.target === filter) {
        if (event.key === "Enter") move(1);
    } else if (press(event.key)) {
        event.preventDefault();
    }
});

addEventListener("click", ({target}) => {
    const button = target.closest("button");
    if (button?.dataset.key) press(button.dataset.key);
    else if (button) copy(button.previousElementSibling);
    else if (target.matches("figure img")) inspect(target.closest("article"));
});
