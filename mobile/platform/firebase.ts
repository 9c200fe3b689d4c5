import {
  deleteToken,
  getInitialNotification,
  getMessaging,
  getToken,
  onMessage,
  onNotificationOpenedApp,
  onTokenRefresh,
} from "@react-native-firebase/messaging";
import * as Notifications from "expo-notifications";
import { Platform } from "react-native";

export interface Push {
  notification?: { title?: string; body?: string };
  data?: Record<string, unknown>;
}

export type PushPermission = "granted" | "askable" | "refused";

type Stop = () => void;

/** The server sends to this channel by name. */
const androidChannel = "alerts";

function permissionOf({ granted, canAskAgain }: Notifications.NotificationPermissionsStatus): PushPermission {
  return granted ? "granted" : canAskAgain ? "askable" : "refused";
}

/** Asks the owner if `ask` is "now", or if it is "once" and they have never been asked. */
export async function permission(channelName: string, ask?: "once" | "now"): Promise<PushPermission> {
  // Android shows its prompt only once there is a channel.
  if (Platform.OS === "android") {
    const importance = Notifications.AndroidImportance.HIGH;
    await Notifications.setNotificationChannelAsync(androidChannel, { name: channelName, importance });
  }
  const present = await Notifications.getPermissionsAsync();
  const asks = ask === "now" || (ask === "once" && present.status === "undetermined");
  return permissionOf(asks ? await Notifications.requestPermissionsAsync() : present);
}

export const token = (): Promise<string> => getToken(getMessaging());

export const discardToken = (): Promise<void> => deleteToken(getMessaging());

export const onNewToken = (listener: () => void): Stop => onTokenRefresh(getMessaging(), listener);

/** A push that comes while the app is in front, where the system shows nothing. */
export const onArrival = (listener: (push: Push) => void): Stop => onMessage(getMessaging(), listener);

/** The tap that started the app, if one did, and every later tap. */
export function onTap(listener: (push: Push) => void): Stop {
  void getInitialNotification(getMessaging()).then((push) => push && listener(push));
  return onNotificationOpenedApp(getMessaging(), listener);
}
