import { PasswordInput, type PasswordInputProps } from "@mantine/core";
import { Eye, EyeOff } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";

function ToggleIcon({ reveal }: { reveal: boolean }): ReactNode {
  return reveal ? <EyeOff size={20} aria-hidden /> : <Eye size={20} aria-hidden />;
}

export function PasswordField(props: PasswordInputProps): ReactNode {
  const { t } = useTranslation();
  return (
    <PasswordInput
      {...props}
      rightSectionWidth={44}
      visibilityToggleIcon={ToggleIcon}
      visibilityToggleButtonProps={{
        "aria-label": t("showPassword"),
        size: 40,
        tabIndex: 0,
      }}
    />
  );
}
