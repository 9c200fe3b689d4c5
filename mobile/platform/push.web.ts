export const loadPush = undefined;
