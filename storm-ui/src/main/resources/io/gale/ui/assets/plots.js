// Draws each element that has a data-plot, as io.gale.ui.view.Plot describes it.

const HEIGHT = 148;
const scaled = (value, units) => {
  let unit = 0;
  for (value = +value.toPrecision(3); value >= 1000 && unit < units.length - 1; unit++) value /= 1000;
  return +value.toPrecision(3) + units[unit];
};
const FORMATS = {
  RATE: (value) => scaled(value, ["", "k", "M", "G"]),
  MILLIS: (value) => (value === 0 ? "0" : scaled(value * 1e6, [" ns", " µs", " ms", " s"])),
  SHARE: (value) => `${Math.round(100 * value)}%`,
};
/** The sign and the colour of each kind of event, as in the list below the plots. */
const MARKS = { REBALANCED: ["◆", "accent"], WORKER_RESTARTED: ["▼", "bad"], MOVED: ["▼", "bad"] };
const OTHER_MARK = ["■", "soft"];

/** By element: its chart, and what that shows. */
const plots = new Map();
const colours = new Map();
const resizes = new ResizeObserver((entries) => {
  for (const { target } of entries) plots.get(target)?.chart.setSize({ width: target.clientWidth, height: HEIGHT });
});

/** A canvas knows nothing of variables or of light-dark(), so an element resolves them. */
function colour(name) {
  if (!colours.has(name)) {
    const probe = document.body.appendChild(document.createElement("i"));
    probe.style.color = `var(--${name})`;
    colours.set(name, getComputedStyle(probe).color);
    probe.remove();
  }
  return colours.get(name);
}

function clock(seconds, withSeconds) {
  const parts = { hour: "2-digit", minute: "2-digit", second: withSeconds ? "2-digit" : undefined, hourCycle: "h23" };
  return new Date(seconds * 1000).toLocaleTimeString([], parts);
}

/** One too near the right edge would be cut. */
function timeLabels(chart, times, axis, space, step) {
  const room = (time) => chart.bbox.width / devicePixelRatio - chart.valToPos(time, "x");
  return times.map((time) => (room(time) < 20 ? "" : clock(time, step < 60)));
}

function options(element, plot) {
  const format = FORMATS[plot.data.unit];
  const axis = {
    stroke: () => colour("soft"),
    font: `11px ${getComputedStyle(element).fontFamily}`,
    ticks: { show: false },
    grid: { stroke: () => colour("rule"), width: 1 },
  };
  const top = (most) => (plot.data.unit === "SHARE" ? 1 : 1.12 * most || 1);
  return {
    width: element.clientWidth,
    height: HEIGHT,
    padding: [16, 6, 0, 0],
    cursor: { y: false, drag: { x: false }, sync: { key: "time" }, points: { size: 6 } },
    scales: { x: { range: () => [plot.data.from, plot.data.to] }, y: { range: (chart, least, most) => [0, top(most)] } },
    axes: [
      { ...axis, size: 24, space: 70, grid: { show: false }, values: timeLabels },
      { ...axis, size: 50, space: 28, values: (chart, levels) => levels.map(format) },
    ],
    series: [
      { value: (chart, time) => (time == null ? "" : clock(time, true)) },
      ...plot.data.lines.map((line, index) => ({
        label: line.label,
        // Where two rates are equal, both can still be seen.
        dash: index > 0 && plot.data.unit === "RATE" ? [4 * devicePixelRatio, 4 * devicePixelRatio] : undefined,
        width: 1.6,
        stroke: () => colour(line.colour),
        fill: index > 0 ? undefined : () => colour(line.colour).replace("rgb(", "rgba(").replace(")", ", 0.08)"),
        points: { show: (chart) => chart.data[0].length < 2 },
        value: (chart, value) => (value == null ? "" : format(value)),
      })),
    ],
    hooks: { draw: [(chart) => markEvents(chart, plot.data)] },
  };
}

function markEvents(chart, { events, from }) {
  const { ctx: pen, bbox: area } = chart;
  pen.save();
  pen.setLineDash([3 * devicePixelRatio, 3 * devicePixelRatio]);
  Object.assign(pen, { font: `${11 * devicePixelRatio}px sans-serif`, textAlign: "center", textBaseline: "bottom" });
  pen.lineWidth = devicePixelRatio;
  for (const event of events.filter(({ at }) => at >= from)) {
    const [sign, name] = MARKS[event.kind] ?? OTHER_MARK;
    const x = Math.round(chart.valToPos(event.at, "x", true));
    pen.strokeStyle = pen.fillStyle = colour(name);
    pen.beginPath();
    pen.moveTo(x, area.top);
    pen.lineTo(x, area.top + area.height);
    pen.stroke();
    pen.fillText(sign, x, area.top);
  }
  pen.restore();
}

function forget(element) {
  plots.get(element).chart.destroy();
  plots.delete(element);
  resizes.unobserve(element);
}

function draw() {
  [...plots.keys()].filter((element) => !element.isConnected).forEach(forget);
  for (const element of document.querySelectorAll("[data-plot]")) {
    const data = JSON.parse(element.dataset.plot);
    const columns = [data.times, ...data.lines.map((line) => line.values)];
    const plot = plots.get(element) ?? {};
    plot.data = data;
    if (plot.chart) {
      plot.chart.setData(columns);
    } else {
      plot.chart = new uPlot(options(element, plot), columns, element);
      plots.set(element, plot);
      resizes.observe(element);
    }
  }
}

document.addEventListener("shown", draw);
document.addEventListener("themed", () => {
  colours.clear();
  [...plots.keys()].forEach(forget);
  draw();
});
draw();
