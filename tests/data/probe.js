// Added to the end of a report by report_test.cpp. It uses the page, and logs what it finds.
addEventListener("load", () => {
  const canvases = [...document.querySelectorAll("canvas")];
  // Axes and labels are grey, so colour is data.
  const drawn = canvases.filter(canvas => {
    const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    let coloured = 0;
    for (let i = 0; i < data.length; i += 4) coloured += data[i + 3] > 200 && Math.abs(data[i] - data[i + 2]) > 60;
    return coloured > 100;
  });

  let saved = 0;
  HTMLAnchorElement.prototype.click = function() {
    saved += this.download.endsWith(".png") && this.href.startsWith("data:image/png") && this.href.length > 2000;
  };
  document.querySelectorAll("figure button").forEach(button => button.click());

  const unsorted = [...document.querySelectorAll("th button")].filter(button => {
    button.click();
    const numbers = [...button.closest("table").tBodies[0].rows]
        .filter(row => !/^(Total|Mean)$/.test(row.cells[0].textContent))
        .map(row => row.cells[button.parentElement.cellIndex].textContent.replace(/[$,%]/g, ""))
        .filter(text => /^[-+]?[\d.]+$/.test(text)).map(Number);
    return numbers.some((number, i) => number < numbers[i - 1]);
  });

  const root = document.documentElement;
  console.log(`${page}: ${drawn.length} of ${canvases.length} plots drawn, ${saved} saved, ` +
              `${performance.getEntriesByType("resource").length} requests, ${unsorted.length} unsorted, ` +
              (root.scrollWidth <= root.clientWidth ? "fits" : "too wide"));
});
