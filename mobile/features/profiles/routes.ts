import type { FeatureRoutes } from "../../navigation/route";

export const profileRoutes: FeatureRoutes = {
  profileList: { screen: () => import("./ProfileListScreen"), needs: "PROFILES" },
  profileCreate: { screen: () => import("./ProfileFormScreen"), needs: "PROFILES" },
  profileEdit: { screen: () => import("./ProfileFormScreen"), needs: "PROFILES" },
  profileDetails: { screen: () => import("./ProfileScreen"), needs: "PROFILES" },
  profileManage: { screen: () => import("./ManageDevicesScreen"), needs: "PROFILES" },
  profileSchoolNights: {
    screen: async () => ({ default: (await import("./BedtimeScreens")).SchoolNightsScreen }),
    needs: "PROFILES",
  },
  profileWeekends: {
    screen: async () => ({ default: (await import("./BedtimeScreens")).WeekendsScreen }),
    needs: "PROFILES",
  },
};
