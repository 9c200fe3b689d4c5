import { pathTo, routes, unwrap, validateProfileName } from "@porchlight/shared";
import { type ReactElement, useRef } from "react";
import { useController, useForm } from "react-hook-form";
import { replace, useParams } from "../../navigation";
import { api, useRouter } from "../../session";
import { Card, EditPage, IconTile, Loaded, TextField } from "../../ui";
import { IconPicker } from "./IconPicker";
import { useProfileIcon, useProfileIcons } from "./icons";
import { type Profile, useProfiles } from "./profiles";
import { t } from "./strings";
import { WithProfile } from "./WithProfile";

const firstIcon = "user-round";

/** Edits the profile that the address names, or creates one. */
export default function ProfileFormScreen(): ReactElement {
  if (!useParams().profileId) return <ProfileForm />;
  return <WithProfile>{(profile) => <ProfileForm profile={profile} />}</WithProfile>;
}

function ProfileForm({ profile }: { profile?: Profile }): ReactElement {
  const router = useRouter();
  const profiles = useProfiles().data ?? [];
  const form = useForm({
    mode: "onChange",
    defaultValues: { name: profile?.name ?? "", icon: profile?.icon ?? firstIcon },
  });
  const { field: icon } = useController({ control: form.control, name: "icon" });
  const profileId = useRef(profile?.id);

  function validateName(name: string): string | undefined {
    const key = name.trim().toLowerCase();
    const taken = profiles.some(
      (other) => other.id !== profileId.current && other.name.toLowerCase() === key,
    );
    return validateProfileName(name) ?? (taken ? t("nameTaken") : undefined);
  }

  async function save(values: { name: string; icon: string }): Promise<void> {
    if (profile) await unwrap(api.POST("/v1/profile/cfg/name", { body: { id: profile.id, ...values } }));
    else
      profileId.current = (
        await unwrap(api.POST("/v1/profile/create", { body: { id: router.id, ...values } }))
      ).id;
  }

  const details = (): string =>
    profileId.current ? pathTo("profileDetails", { profileId: profileId.current }) : routes.profileList;

  return (
    <EditPage
      title={t(profile ? "editTitle" : "create")}
      leading={<IconTile icon={useProfileIcon(icon.value)} size={48} />}
      back={details()}
      form={form}
      save={save}
      onSaved={profile ? undefined : () => replace(details())}
      success={t(profile ? "saved" : "created")}
      failure={t("saveFailed")}
    >
      <Card>
        <TextField
          control={form.control}
          name="name"
          label={t("name")}
          hint={t(profile?.system ? "nameFixed" : "nameHint")}
          validate={validateName}
          readOnly={profile?.system}
          autoCapitalize="words"
          autoComplete="off"
        />
      </Card>
      <Card title={t("icon")}>
        <Loaded query={useProfileIcons()} failure={t("iconsFailed")}>
          {(icons) => <IconPicker icons={icons} value={icon.value} onChange={icon.onChange} />}
        </Loaded>
      </Card>
    </EditPage>
  );
}
