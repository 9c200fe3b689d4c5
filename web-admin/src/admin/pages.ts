import { routes } from "@porchlight/shared";
import {
  ChartColumn,
  Flag,
  Gauge,
  Gift,
  Mail,
  Megaphone,
  ScrollText,
  SlidersHorizontal,
  Ticket,
  Users,
} from "lucide-react";
import { AccountsPage } from "./accounts/AccountsPage";
import { MacFlagsPage } from "./accounts/MacFlagsPage";
import { CodeReportPage } from "./codes/CodeReportPage";
import { RedemptionCodesPage } from "./codes/RedemptionCodesPage";
import { ThirdPartyCodesPage } from "./codes/ThirdPartyCodesPage";
import { AccountMessagePage } from "./mail/AccountMessagePage";
import { BulkEmailPage } from "./mail/BulkEmailPage";
import { AuditPage } from "./operations/AuditPage";
import { LogLevelsPage } from "./operations/LogLevelsPage";
import { OverviewPage } from "./operations/OverviewPage";

export const pageGroups = ["support", "codes", "messages", "system"] as const;

/** Every page of the panel, in the order of its menu. `name` is the key of the page's text. */
export const pages = [
  { name: "overview", group: "support", path: routes.admin, icon: Gauge, component: OverviewPage },
  { name: "accounts", group: "support", path: routes.adminAccounts, icon: Users, component: AccountsPage },
  { name: "macFlags", group: "support", path: routes.adminMacFlags, icon: Flag, component: MacFlagsPage },
  {
    name: "thirdParty",
    group: "codes",
    path: "/admin/add-third-party-codes",
    icon: Gift,
    component: ThirdPartyCodesPage,
  },
  {
    name: "redemption",
    group: "codes",
    path: "/admin/add-redemption-codes",
    icon: Ticket,
    component: RedemptionCodesPage,
  },
  {
    name: "report",
    group: "codes",
    path: "/admin/code-report",
    icon: ChartColumn,
    component: CodeReportPage,
  },
  { name: "mail", group: "messages", path: "/admin/bulk-email", icon: Mail, component: BulkEmailPage },
  {
    name: "message",
    group: "messages",
    path: "/admin/message-accounts",
    icon: Megaphone,
    component: AccountMessagePage,
  },
  {
    name: "logs",
    group: "system",
    path: "/admin/manage-logs",
    icon: SlidersHorizontal,
    component: LogLevelsPage,
  },
  { name: "audit", group: "system", path: routes.adminAudit, icon: ScrollText, component: AuditPage },
] as const;
