import type { DeathTimes, Estimate } from "hitwire/harness";
import { svg } from "../../dom.ts";
import { figure } from "../text.ts";

const WIDTH = 360;
const LEFT = 50;
const RIGHT = 16;
const AXIS = 38;

interface Row<Data> {
  readonly label: string;
  readonly data: Data | undefined;
}

/** An axis from 0 past `max` in round steps, and a labelled band for each row. */
function chart<Data>(
  { title, unit, max, band }: { title: string; unit: string; max: number; band: number },
  rows: readonly Row<Data>[],
  draw: (data: Data, x: (value: number) => number, y: number) => SVGElement[],
): SVGElement {
  const reach = max || 1;
  const decade = 10 ** Math.floor(Math.log10(reach / 5));
  const step = decade * ([1, 2, 5].find((times) => times * decade * 5 >= reach) ?? 10);
  const steps = Math.ceil(reach / step - 1e-9);
  const x = (value: number) => LEFT + (value / (steps * step)) * (WIDTH - LEFT - RIGHT);
  const bottom = rows.length * band;
  const ticks = Array.from({ length: steps + 1 }, (_, tick) => tick * step).flatMap((value) => [
    svg("line", { class: "grid", x1: x(value), x2: x(value), y1: 0, y2: bottom }),
    svg("text", { x: x(value), y: bottom + 15, "text-anchor": "middle" }, figure(value)),
  ]);
  const bands = rows.flatMap(({ label, data }, index) => {
    const y = (index + 1) * band - 10;
    const marks = data ? draw(data, x, y) : [svg("text", { x: LEFT + 8, y: y + 4 }, "never")];
    return [svg("text", { class: "value", x: LEFT - 10, y: y + 4, "text-anchor": "end" }, label), ...marks];
  });
  const caption = svg("text", { x: (LEFT + WIDTH) / 2, y: bottom + AXIS - 6, "text-anchor": "middle" }, unit);
  const frame = { class: "plot", viewBox: `0 0 ${WIDTH} ${bottom + AXIS}`, role: "group", "aria-label": title };
  return svg("svg", frame, ...ticks, ...bands, caption);
}

/** A dot for each figure, on a whisker for its confidence interval. */
export function intervalPlot(title: string, unit: string, rows: readonly Row<Estimate>[]): SVGElement {
  const max = Math.max(0, ...rows.map(({ data }) => data?.high ?? 0));
  return chart({ title, unit, max, band: 36 }, rows, ({ value, low, high }, x, y) => {
    const text = `${figure(value)} (${figure(low)} to ${figure(high)})`;
    const anchor = x(value) < LEFT + 70 ? "start" : x(value) > WIDTH - 80 ? "end" : "middle";
    return [
      svg("path", { class: "whisker", d: `M${x(low)} ${y - 5}v10m0-5H${x(high)}m0-5v10` }),
      svg("circle", { cx: x(value), cy: y, r: 3 }),
      svg("text", { class: "value estimate", x: x(value), y: y - 10, "text-anchor": anchor }, text),
    ];
  });
}

/** Histograms on one time axis, each as tall as its fullest bin. */
export function histograms(title: string, rows: readonly Row<DeathTimes>[]): SVGElement {
  const max = Math.max(0, ...rows.map(({ data }) => data?.histogram.at(-1)?.toMs ?? 0)) / 1000;
  return chart({ title, unit: "seconds", max, band: 46 }, rows, ({ histogram }, x, y) => {
    const fullest = Math.max(...histogram.map(({ runs }) => runs));
    return histogram
      .filter(({ runs }) => runs > 0)
      .map(({ fromMs, toMs, runs }) => {
        const height = Math.max(1, (36 * runs) / fullest);
        const width = Math.max(2, x(toMs / 1000) - x(fromMs / 1000) - 1);
        const tip = svg("title", {}, `${runs} runs from ${fromMs / 1000} to ${toMs / 1000} s`);
        return svg("rect", { x: x(fromMs / 1000), y: y + 8 - height, width, height }, tip);
      });
  });
}
