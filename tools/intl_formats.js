// Prints a language's own name and its number and date formats, as JSON. The argument is a language tag.
// The formats come from Intl, and have the shape of `Formats` in pygrid/words.py.

const language = process.argv[2];

const STYLES = {
  day: { day: "numeric", month: "short" },
  date: { day: "numeric", month: "short", year: "numeric" },
  weekday: { weekday: "long", day: "numeric", month: "long" },
  month: { month: "long", year: "numeric" },
};

// The year 2024 began on a Monday.
const months = Array.from({ length: 12 }, (_, month) => new Date(2024, month));
const week = Array.from({ length: 7 }, (_, day) => new Date(2024, 0, day + 1));

const dateFormat = (options) => new Intl.DateTimeFormat(language, { calendar: "gregory", ...options });
const pattern = (parts) =>
  parts.map(({ type, value }) => (["day", "year", "weekday"].includes(type) ? `{${type}}` : value)).join("");
/** Return a date pattern for each month, in which the day, year and weekday are placeholders. */
const patterns = (options) => months.map((month) => pattern(dateFormat(options).formatToParts(month)));
const separatorIn = (number) =>
  new Intl.NumberFormat(language).formatToParts(number).find(({ type }) => type === "group")?.value;

const formats = {
  separator: separatorIn(1_000_000),
  separatedFrom: separatorIn(1000) ? 1000 : 10_000,
  dates: Object.fromEntries(Object.entries(STYLES).map(([style, options]) => [style, patterns(options)])),
  weekdays: week.map(dateFormat({ weekday: "long" }).format),
  initials: week.map(dateFormat({ weekday: "narrow" }).format),
};
const name = new Intl.DisplayNames(language, { type: "language" }).of(language);
console.log(JSON.stringify({ name: name.replace(/^./, (first) => first.toUpperCase()), formats }));
