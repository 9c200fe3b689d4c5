import { devices, expect, test, unwrap } from "../harness";
import { answer, button, field, link, title } from "../owner/controls";
import { homeOf, radio, shown, tab, toggle } from "./home";

const { tablet, laptop, tv } = devices;

test("a profile is created, filled, filtered, paused, emptied and deleted", async ({
  page,
  owner,
  router,
  checkScreen,
}) => {
  const home = homeOf(owner, router);
  await page.goto("/profile/list");
  await expect(link(page, /Create a profile/)).toBeVisible();
  await expect(page.getByRole("button", { name: /^Delete/ })).toHaveCount(0);
  await link(page, "New profile").click();
  await field(page, "Profile name").fill("household ");
  await field(page, "Search icons").fill("pupy");
  await expect(shown(page, "Profile name already exists.")).toBeVisible();
  await expect(button(page, "Save")).toBeDisabled();
  await expect(page.getByRole("radio").first()).toHaveAccessibleName("dog");
  await radio(page, "dog").click();
  await field(page, "Search icons").fill("");
  await field(page, "Profile name").fill("Kids");
  await expect(radio(page, "lightbulb")).toBeVisible();
  await checkScreen("profile-create");
  await button(page, "Save").click();
  await expect(title(page)).toHaveText("Kids");

  await link(page, "Add devices").click();
  for (const { hostname } of [tablet, laptop]) {
    await button(page, `Add ${hostname}`).click();
    await expect(button(page, `Remove ${hostname}`)).toBeVisible();
  }
  await checkScreen("profile-manage");
  await button(page, "Back").click();

  for (const name of ["Safe search", "Restricted YouTube", "Block adult content"]) {
    await toggle(page, name).click();
    await expect(toggle(page, name)).toBeChecked();
  }
  expect((await router.state()).applied.rules.profiles).toContainEqual(
    expect.objectContaining({ safe_search: true, restrict_youtube: true, block_adult: true }),
  );
  await button(page, "Delete profile").click();
  await expect(page.getByRole("dialog")).toContainText("Move its devices to another profile first.");
  await answer(page, "OK");

  await link(page, "Edit Kids").click();
  await expect(radio(page, "dog")).toBeChecked();
  await field(page, "Profile name").fill("Twins");
  await button(page, "Save").click();
  await button(page, "Pause Twins").click();
  await radio(page, "For an hour").click();
  await answer(page, "Yes");
  await tab(page, "Usage").click();
  await expect(radio(page, "7 days")).toBeVisible();
  await tab(page, "Devices").click();
  await expect(link(page, /Kids-Tablet.*Paused with Twins · (1 h|59 min) left/)).toBeVisible();
  await home.expectBlocked(tablet, laptop);
  await checkScreen("profile-devices");

  await link(page, "Manage devices").click();
  await button(page, "Remove Kids-Tablet").click();
  await expect(shown(page, "Kids-Tablet is now in Household")).toBeVisible();
  await home.expectBlocked(laptop);
  await button(page, "Move Work-Laptop").click();
  await radio(page, "Guests").click();
  await expect(button(page, "Add Work-Laptop")).toBeVisible();
  await button(page, "Back").click();
  await tab(page, "Settings").click();
  await button(page, "Delete profile").click();
  await answer(page, "Delete");
  await expect(page).toHaveURL(/\/profile\/list$/);
  await expect(link(page, /Create a profile/)).toBeVisible();

  await link(page, /Household/).click();
  await expect(toggle(page, "Bedtime")).toBeVisible();
  await expect(button(page, "Delete profile")).toBeHidden();
  await link(page, "Edit Household").click();
  await expect(field(page, "Profile name")).not.toBeEditable();
});

test("bedtime is set, moved and delayed on the router's clock", async ({
  page,
  owner,
  router,
  checkScreen,
}) => {
  const home = homeOf(owner, router);
  const id = await home.newProfile("Kids", "rocket", tablet);
  await home.newProfile("Spare", "cat");
  const earlier = button(page, "−30 minutes: earlier bedtime for Kids");
  const later = button(page, "+30 minutes: later bedtime for Kids");
  const choose = async (label: string, option: string) => {
    await page.getByRole("button", { name: `${label}:` }).click();
    await radio(page, option).click();
  };
  await home.setHour(14);

  await page.goto(`/profile/${id}/details`);
  await expect(link(page, /School nights/)).toBeDisabled();
  await toggle(page, "Bedtime").click();
  await link(page, /School nights.*Mon–Fri nights.*9:00\sPM/).click();
  for (const day of ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"]) {
    await page.getByRole("checkbox", { name: `${day} night` }).click();
  }
  await expect(shown(page, "Choose at least one night")).toBeVisible();
  await expect(button(page, "Save")).toBeDisabled();
  await button(page, "Use Sunday to Thursday").click();
  await choose("Hour", "8");
  await choose("Minute", "15");
  await radio(page, "AM").click();
  await expect(shown(page, /Did you mean PM\?/)).toBeVisible();
  await radio(page, "PM").click();
  await checkScreen("bedtime-school-nights");
  await button(page, "Save").click();

  // The same time on the other nights, so that the day on which this runs does not matter.
  await link(page, /Weekends.*Fri, Sat nights/).click();
  await choose("Hour", "8");
  await choose("Minute", "15");
  await checkScreen("bedtime-weekends");
  await button(page, "Save").click();
  await expect(shown(page, /Starts at 8:15\sPM/)).toBeVisible();

  await later.click();
  await expect(shown(page, /Bedtime delayed. Internet will be on until 8:45\sPM/)).toBeVisible();
  await checkScreen("profile-settings");
  await button(page, "Reset tonight's bedtime").click();
  await expect(shown(page, /Starts at 8:15\sPM/)).toBeVisible();

  await page.goto("/profile/list");
  await earlier.click();
  await expect(shown(page, /Starts at 7:45\sPM/)).toBeVisible();
  await expect(button(page, "Delete Kids")).toBeDisabled();
  await checkScreen("profile-list");
  await button(page, "Delete Spare").click();
  await answer(page, "Delete");
  await expect(link(page, /Spare/)).toBeHidden();

  await home.setHour(22);
  await page.goto("/home");
  await expect(shown(page, /Paused until 6:00\sAM/)).toBeVisible();
  await expect(link(page, /Kids-Tablet.*Bedtime until 6:00\sAM/)).toBeVisible();
  await expect(earlier).toBeDisabled();
  await home.expectBlocked(tablet);
  await checkScreen("home-bedtime");
  await later.click();
  await expect(shown(page, /Internet will be on until 1[01]:\d\d\sPM/)).toBeVisible();
  await home.expectBlocked();
});

test("a rejected change is undone, and an offline router takes none", async ({
  page,
  owner,
  router,
  checkScreen,
  allowConsoleError,
}) => {
  const home = homeOf(owner, router);
  const id = await home.newProfile("Kids", "rocket", tablet);
  await home.settled(unwrap(owner.api.POST("/v1/profile/cfg/setting", { body: { id, bedtime: true } })));
  allowConsoleError(/409.*(cfg\/setting|device\/assign)/);

  await page.goto(`/profile/${id}/details`);
  await router.control("reject-next", { section: "rules", reason: "The firewall is busy." });
  await toggle(page, "Safe search").click();
  await expect(shown(page, /Error.*The firewall is busy\./)).toBeVisible();
  await expect(toggle(page, "Safe search")).not.toBeChecked();

  await page.goto(`/profile/${id}/manage`);
  await expect(button(page, "Add Living-Room-TV")).toBeVisible();
  await router.control("reject-next", { section: "rules", reason: "The disk is full." });
  await button(page, "Add Living-Room-TV").click();
  await expect(shown(page, /(Error|Failed).*The disk is full\./)).toBeVisible();
  expect((await home.device(tv.mac)).profile).not.toBe(id);

  await router.control("offline", { offline: true });
  await expect(button(page, "Add Living-Room-TV")).toBeDisabled();
  await expect(button(page, "Remove Kids-Tablet")).toBeDisabled();
  await button(page, "Back").click();
  for (const name of ["Bedtime", "Safe search"]) await expect(toggle(page, name)).toBeDisabled();
  for (const name of ["Pause Kids", "+30 minutes: later bedtime for Kids"])
    await expect(button(page, name)).toBeDisabled();
  await checkScreen("profile-offline");
  await link(page, /Weekends/).click();
  await page.getByRole("checkbox", { name: "Bedtime on these nights" }).click();
  await expect(button(page, "Save")).toBeDisabled();
});
