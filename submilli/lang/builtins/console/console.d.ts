/** Lines for whoever reads the run. They are never part of its result. */
interface Console {
  log(...values: any[]): void;
  debug(...values: any[]): void;
  error(...values: any[]): void;
  info(...values: any[]): void;
  warn(...values: any[]): void;
}

declare var console: Console;
