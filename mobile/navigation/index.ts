export { go, goBack, openLink, replace, returnTo, startOver } from "./go";
export { releaseLeaveGuard, useUnsavedChanges } from "./leaveGuard";
export { useParams, useSetParams } from "./params";
