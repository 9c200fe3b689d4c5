import { readGigabytes, validateGigabytes } from "./capField";
import { changeInPercent, chartModel } from "./chartModel";

const hours = (amounts) => amounts.map((rx, hour) => ({ timestamp: 1_800_037_800 + hour * 3600, rx, tx: 0 }));

test("the axis is in round steps of one unit, and holds the tallest bar", () => {
  for (let peak = 0; peak < 2 ** 46; peak = Math.floor(peak * 1.37) + 1) {
    const { up, bars } = chartModel(
      { span: "1", current: hours([peak / 2]), previous: hours([peak]) },
      "UTC",
      320,
    );
    expect(up.top).toBeGreaterThanOrEqual(bars[0].previous);
    expect(up.ticks.length).toBeGreaterThan(1);
    expect(up.ticks.length).toBeLessThan(7);
    expect(up.label(up.top)).toMatch(/^[\d,]+(\.5)? [KMGT]B$/);
  }
});

test("hours are labelled in the router's zone, as many as fit", () => {
  const day = { span: "1", current: hours(Array(24).fill(0)), previous: [] };
  const { across } = chartModel(day, "Asia/Kolkata", 320);
  expect(across.ticks.map(across.label).join().replace(/\s/g, " ")).toBe("12 AM,6 AM,12 PM,6 PM");
  expect(chartModel(day, "Asia/Kolkata", 800).across.ticks).toHaveLength(12);
});

test("the change is against what was used by the same moment, to two decimals", () => {
  const previous = [
    { rx: 300, tx: 0, comparable: 300 },
    { rx: 9000, tx: 0 },
  ];
  expect(changeInPercent({ current: hours([400]), previous })).toBe(33.33);
  expect(changeInPercent({ current: hours([100]), previous })).toBe(-66.67);
  expect(changeInPercent({ current: hours([100]), previous: previous.slice(1) })).toBeUndefined();
});

test("a cap is read as people type it, or refused with the cause", () => {
  for (const typed of ["1200", " 1200 ", "1,200", "1 200", "1200 GB", "１２００", "01200"])
    expect([readGigabytes(typed), validateGigabytes(typed)]).toEqual([1200, undefined]);
  const refusals = { " ": "required", lots: "a number", "1e3": "a number", 0: "than 0", "-5": "than 0" };
  const fractions = { 1.5: "whole", "1,5": "whole", "1.000": "whole", 1000001: "at most" };
  for (const [typed, cause] of Object.entries({ ...refusals, ...fractions }))
    expect(validateGigabytes(typed)).toContain(cause);
});
