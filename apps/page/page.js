// Draws the plots, and makes the tables sortable.

// The plot on white, under its title.
function savePicture(canvas, title) {
  const scale = canvas.width / canvas.clientWidth;
  const margin = 16 * scale, heading = 32 * scale;
  const picture = document.createElement("canvas");
  picture.width = canvas.width + 2 * margin;
  picture.height = canvas.height + heading + 2 * margin;
  const pen = picture.getContext("2d");
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, picture.width, picture.height);
  pen.drawImage(canvas, margin, margin + heading);
  Object.assign(pen, {fillStyle: INK, font: `bold ${16 * scale}px ${Chart.defaults.font.family}`, textBaseline: "top"});
  pen.fillText(title, margin, margin, canvas.width);
  const download = title.toLowerCase().replace(/\W+/g, "-") + ".png";
  Object.assign(document.createElement("a"), {download, href: picture.toDataURL()}).click();
}

function addFigure({title, note}) {
  const figure = document.getElementById("plot").content.firstElementChild.cloneNode(true);
  const canvas = figure.querySelector("canvas");
  figure.querySelector("h2").textContent = title;
  figure.querySelector(".note").textContent = note;
  figure.querySelector("button").addEventListener("click", () => savePicture(canvas, title));
  canvas.setAttribute("aria-label", `${title}. ${note}`);
  document.getElementById("plots").append(figure);
  return canvas;
}

function drawPlots() {
  Object.assign(Chart.defaults, {animation: false, maintainAspectRatio: false, color: "#566366"});
  // Sharp enough to print, or to put in a paper.
  Chart.defaults.devicePixelRatio = Math.max(2, window.devicePixelRatio);
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  Object.assign(Chart.defaults.plugins.legend.labels, {usePointStyle: true, boxWidth: 8, boxHeight: 8});
  const plots = JSON.parse(document.getElementById("plot-data").textContent);
  // A figure's width depends on how many there are.
  const canvases = plots.map(addFigure);
  plots.forEach((plot, i) => new Chart(canvases[i], PLOTS[plot.kind](plot)));
}

// Numbers in order, and then whatever else there is.
function compareCells(a, b, sign) {
  const [x, y] = [a, b].map(text => parseFloat(text.replace(/[$,%]/g, "")));
  if (!isNaN(x) && !isNaN(y)) return sign * (x - y);
  return isNaN(x) - isNaN(y) || !a - !b || sign * a.localeCompare(b, "en", {numeric: true});
}

function sortBy(heading) {
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const body = heading.closest("table").tBodies[0];
  const text = row => row.cells[heading.cellIndex].textContent;
  // A session's sums stay at the foot.
  const rows = [...body.rows].filter(row => !["Total", "Mean"].includes(row.cells[0].textContent));
  body.prepend(...rows.sort((a, b) => compareCells(text(a), text(b), sign)));
}

function makeSortable(table) {
  // A row with no first cell goes on from the one above, and must stay there.
  if ([...table.tBodies[0].rows].some(row => !row.cells[0].textContent)) return;
  for (const heading of table.querySelectorAll("thead th:not(:empty)")) {
    const button = Object.assign(document.createElement("button"), {type: "button", textContent: heading.textContent});
    button.addEventListener("click", () => sortBy(heading));
    heading.replaceChildren(button);
  }
}

document.querySelectorAll("table.rows").forEach(makeSortable);
drawPlots();
