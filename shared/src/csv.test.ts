import { toCsv } from "./csv";

test("cells keep their commas, quotes and line ends", () => {
  expect(
    toCsv([
      ["a,b", 'say "hi"', "two\nlines"],
      ["plain", -3],
    ]),
  ).toBe('"a,b","say ""hi""","two\nlines"\r\nplain,-3\r\n');
});

test.each(["=1+1", "+1", "-1", "@SUM(A1)", " =1"])("%s stays text in a spreadsheet", (formula) => {
  expect(toCsv([[formula]])).toBe(`'${formula}\r\n`);
});
