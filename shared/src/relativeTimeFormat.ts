export const RelativeTimeFormat = Intl.RelativeTimeFormat;
