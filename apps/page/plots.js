// A Chart.js configuration for each kind of plot that plots.cpp describes.
"use strict";

// Okabe and Ito's colours, which stay apart for colour-blind readers.
const BLUE = "#0072b2", ORANGE = "#d55e00", SKY = "#56b4e9", GREEN = "#009e73";
const AMBER = "#e69f00", PINK = "#cc79a7", GREY = "#a3adb0", INK = "#1b2426";
const SERIES = [BLUE, AMBER, GREEN, PINK, SKY, ORANGE];
// From dark to light, so that the order shows without colour.
const SHADES = [[20, 42, 84], [33, 96, 139], [52, 150, 150], [142, 200, 140], [250, 235, 140]];

const STYLES = {
  money: {style: "currency", currency: "USD", minimumFractionDigits: 0},
  share: {style: "percent"},
  count: {notation: "compact"},
};

// Adding zero turns -0 into 0.
function format(unit, value, digits = 5) {
  return (value + 0).toLocaleString("en-US", {...STYLES[unit], maximumSignificantDigits: digits});
}

function axis({title, unit}, more = {}) {
  return {
    title: {display: Boolean(title), text: title},
    grid: {color: line => line.tick?.value === 0 ? GREY : "#edf0ef"},
    ticks: {callback: value => format(unit, value, 7), maxTicksLimit: 8, maxRotation: 0},
    ...more,
  };
}

function labelAxis({title}, ticks = {}) {
  return {type: "category", title: {display: Boolean(title), text: title}, grid: {display: false}, ticks};
}

// Long labels must leave room for the plot on a phone.
const SHORTENED = {
  autoSkip: false,
  callback(index) {
    const label = this.getLabelForValue(index);
    const most = Math.floor(this.chart.width / 15);
    return label.length > most ? label.slice(0, most - 1) + "…" : label;
  },
};

function options(scales, label, {legend = false, ...more} = {}) {
  const plugins = {legend: {display: legend}, tooltip: {displayColors: false, callbacks: {label}}};
  return {scales, plugins, ...more};
}

function shade(share) {
  const at = share * (SHADES.length - 1);
  const low = Math.min(Math.floor(at), SHADES.length - 2);
  return `rgb(${SHADES[low].map((part, i) => Math.round(part + (at - low) * (SHADES[low + 1][i] - part)))})`;
}

// Cells come best first.
function heatMap({cells, x, y, unit}) {
  const labels = side => [...new Set(cells.map(cell => cell[side]))].sort((a, b) => a - b).map(String);
  const columns = labels("x"), rows = labels("y").reverse();
  const paint = ({ctx, chartArea, scales}) => {
    const width = chartArea.width / columns.length, height = chartArea.height / rows.length;
    ctx.save();
    ctx.textAlign = "center";
    ctx.textBaseline = "middle";
    cells.forEach((cell, place) => {
      const merit = 1 - place / (cells.length - 1);
      const left = scales.x.getPixelForValue(String(cell.x)) - width / 2;
      const top = scales.y.getPixelForValue(String(cell.y)) - height / 2;
      ctx.fillStyle = shade(merit ** 2);
      ctx.fillRect(left + 1, top + 1, width - 2, height - 2);
      ctx.lineWidth = 2.5;
      ctx.strokeStyle = ORANGE;
      if (place === 0) ctx.strokeRect(left + 2, top + 2, width - 4, height - 4);
      ctx.fillStyle = merit ** 2 > 0.45 ? INK : "#fff";
      ctx.font = `${place === 0 ? "bold " : ""}${width < 36 ? 9 : 11}px ${Chart.defaults.font.family}`;
      const text = format(unit, cell.value ?? NaN, 3).replace("$", "");
      if (ctx.measureText(text).width < width - 2) ctx.fillText(text, left + width / 2, top + height / 2);
    });
    ctx.restore();
  };
  const side = (about, names) => ({...labelAxis(about, {maxRotation: 0}), labels: names, offset: true});
  const data = cells.map(cell => ({x: String(cell.x), y: String(cell.y), cell}));
  return {
    type: "scatter",
    data: {datasets: [{data, pointRadius: 0, pointHoverRadius: 0}]},
    options: options({x: side(x, columns), y: side(y, rows)},
                     ({raw: {cell}}) => `${cell.label}: ${format(unit, cell.value ?? NaN)}`,
                     {interaction: {mode: "nearest", intersect: false}}),
    plugins: [{id: "cells", beforeDatasetsDraw: paint}],
  };
}

function paretoFront({best, front, others, x, y}) {
  const datasets = [
    {label: "Best", data: [best], backgroundColor: ORANGE, borderColor: "#fff", pointStyle: "rectRot", pointRadius: 9},
    {label: "Pareto front", data: front.sort((a, b) => a.x - b.x), backgroundColor: BLUE, borderColor: BLUE,
     borderWidth: 1.5, showLine: true, pointRadius: front.length > 60 ? 2 : 3.5},
    {label: "Others", data: others, backgroundColor: GREY + "b0", borderWidth: 0, pointRadius: others.length > 500 ? 1.5 : 3},
  ].filter(set => set.data.length > 0);
  return {
    type: "scatter",
    data: {datasets},
    options: options({x: axis(x, {grace: "4%"}), y: axis(y, {grace: "4%"})},
                     ({raw}) => `${raw.label}: mean ${format(y.unit, raw.y)}, SD ${format(x.unit, raw.x)}`,
                     {legend: true}),
  };
}

function withError(unit, {value, error}) {
  return format(unit, value ?? NaN, 6) + (error ? ` ± ${format(unit, error, 2)}` : "");
}

// A dot for each point, on a whisker as long as its interval. They lie across unless `upright`.
function intervals({points, labels, values, upright}) {
  const [along, across] = upright ? ["y", "x"] : ["x", "y"];
  const ends = points.filter(point => point.value !== null)
      .flatMap(({value, error}) => [value - error, value + error]);
  const colours = points.map(point => point.marked ? ORANGE : BLUE);
  const whiskers = ({ctx, scales}) => points.forEach(({value, error}, i) => {
    const place = scales[across].getPixelForValue(i);
    ctx.save();
    ctx.beginPath();
    for (const end of [value - error, value + error]) {
      const pixel = scales[along].getPixelForValue(end);
      upright ? ctx.lineTo(place, pixel) : ctx.lineTo(pixel, place);
    }
    Object.assign(ctx, {strokeStyle: colours[i], lineWidth: 2}).stroke();
    ctx.restore();
  });
  const scales = {
    [along]: axis(values, {type: "linear", suggestedMin: Math.min(...ends), suggestedMax: Math.max(...ends)}),
    [across]: {...labelAxis(labels, upright ? {maxRotation: 0} : SHORTENED), offset: true},
  };
  return {
    type: "line",
    data: {
      labels: points.map(point => point.label),
      datasets: [{data: points.map(point => point.value), showLine: false, pointRadius: 4, borderWidth: 0,
                  backgroundColor: colours}],
    },
    options: options(scales, ({dataIndex}) => withError(values.unit, points[dataIndex]),
                     {indexAxis: across, interaction: {mode: "index", axis: across, intersect: false}}),
    plugins: [{id: "whiskers", beforeDatasetsDraw: whiskers}],
  };
}

// One series is coloured by the sign of each value, or of `signs`. A series may be a line.
function bars({names, series, labels, values, sideways}) {
  const bySign = series.filter(one => !one.line).length === 1;
  const datasets = series.map(({name, data, signs, line}, i) => line
      ? {type: "line", label: name, data, borderColor: INK, backgroundColor: INK, borderWidth: 2,
         pointRadius: data.length > 40 ? 0 : 3}
      : {label: name, data, order: 1, borderRadius: 3, maxBarThickness: 64, categoryPercentage: 0.92,
         backgroundColor: bySign ? (signs ?? data).map(sign => sign < 0 ? ORANGE : BLUE) : SERIES[i % SERIES.length]});
  const [along, across] = sideways ? ["x", "y"] : ["y", "x"];
  return {
    type: "bar",
    data: {labels: names, datasets},
    options: options({[along]: axis(values), [across]: labelAxis(labels, sideways ? SHORTENED : {maxRotation: 0, autoSkipPadding: 10})},
                     ({dataset, raw}) => `${dataset.label}: ${format(values.unit, raw ?? NaN)}`,
                     {indexAxis: across, legend: !bySign}),
  };
}

// A line for each phase of a search.
function progress({points, x, y}) {
  const phases = [...new Set(points.map(point => point.phase))];
  const datasets = phases.map((phase, i) => ({
    label: phase, data: points.filter(point => point.phase === phase), showLine: true, borderWidth: 2,
    pointRadius: points.length > 80 ? 1.5 : 3.5,
    borderColor: SERIES[i % SERIES.length], backgroundColor: SERIES[i % SERIES.length],
  }));
  const scale = about => {
    const made = axis(about, about.log ? {type: "logarithmic"} : {grace: "5%"});
    const round = ({value}) => /^[13]0*$/.test(String(value));
    if (about.log) {
      made.afterBuildTicks = built => {
        if (built.ticks.filter(round).length > 2) built.ticks = built.ticks.filter(round);
      };
    }
    return made;
  };
  return {
    type: "scatter",
    data: {datasets},
    options: options({x: scale(x), y: scale(y)},
                     ({raw}) => `${format(y.unit, raw.y)} after ${format(x.unit, raw.x, 3)} rounds`,
                     {legend: phases.length > 1}),
  };
}

const PLOTS = {heat: heatMap, front: paretoFront, intervals, bars, progress};
