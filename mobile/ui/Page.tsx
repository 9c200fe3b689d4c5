import { space } from "@porchlight/shared";
import ArrowLeft from "lucide-react-native/icons/arrow-left";
import { type ReactElement, type ReactNode, useEffect, useRef } from "react";
import { FlatList, type FlatListProps, ScrollView, type StyleProp, View, type ViewStyle } from "react-native";
import { goBack } from "../navigation/go";
import { setWindowTitle } from "../platform/appearance";
import { IconButton } from "./Button";
import { Inline, Stack } from "./layout";
import { t } from "./strings";
import { Text } from "./Text";
import { makeStyles, useLayout } from "./theme";
import { footerHeight } from "./toast";
import { useScrolling } from "./useScrolling";

const widths = { narrow: 600, regular: 800, wide: 1120 };

export interface PageProps {
  title: string;
  subtitle?: string;
  /** Shows a Back button. This is where it leads when there is no history. */
  back?: string;
  /** Before the title, such as an IconTile. */
  leading?: ReactNode;
  /** After the title: a button or two. */
  actions?: ReactNode;
  /** The page draws its own level-1 heading; `title` only names the browser tab. */
  bare?: boolean;
  /** Narrow for forms, wide for Columns. */
  width?: keyof typeof widths;
  /** Stays in view below the content. */
  footer?: ReactNode;
  children?: ReactNode;
}

/** Every screen's frame: a title, then its children in a spaced, scrolling column. */
export function Page(props: PageProps): ReactElement {
  const view = useRef<ScrollView>(null);
  const scrolling = useScrolling((y) => view.current?.scrollTo({ y, animated: false }));
  return (
    <Frame {...props}>
      <ScrollView ref={view} {...scrolling} contentContainerStyle={useColumn(props)}>
        <Top {...props} />
      </ScrollView>
    </Frame>
  );
}

type ListProps<Item> = Pick<
  FlatListProps<Item>,
  "data" | "renderItem" | "keyExtractor" | "ListFooterComponent"
>;

/** A Page that ends in a list of any length. Its children come above the list. */
export function ListPage<Item>(props: PageProps & ListProps<Item>): ReactElement {
  const { data, renderItem, keyExtractor, ListFooterComponent } = props;
  const list = useRef<FlatList<Item>>(null);
  const scrolling = useScrolling((offset) => list.current?.scrollToOffset({ offset, animated: false }));
  return (
    <Frame {...props}>
      <FlatList
        {...{ data, renderItem, keyExtractor, ListFooterComponent }}
        initialNumToRender={30}
        ref={list}
        {...scrolling}
        contentContainerStyle={useColumn(props)}
        ListHeaderComponent={<Top {...props} />}
        ListHeaderComponentStyle={{ marginBottom: space.lg }}
      />
    </Frame>
  );
}

function useColumn({ width = "regular" }: PageProps): StyleProp<ViewStyle> {
  const { compact } = useLayout();
  return {
    width: "100%",
    maxWidth: widths[width],
    alignSelf: "center",
    paddingHorizontal: compact ? space.lg : space.xl,
    paddingTop: compact ? space.sm : space.xxl,
    paddingBottom: space.xxxl,
  };
}

function Frame(props: PageProps): ReactElement {
  const styles = useStyles();
  const column = useColumn(props);
  const hasFooter = Boolean(props.footer);
  useEffect(() => setWindowTitle(props.title ? `${props.title} · Porchlight` : "Porchlight"), [props.title]);
  useEffect(() => (hasFooter ? () => footerHeight.set(0) : undefined), [hasFooter]);
  return (
    <View role="main" style={styles.page}>
      {props.children}
      {hasFooter && (
        <View style={styles.footer} onLayout={(event) => footerHeight.set(event.nativeEvent.layout.height)}>
          <View style={[column, styles.footerContent]}>{props.footer}</View>
        </View>
      )}
    </View>
  );
}

function Top(props: PageProps): ReactElement {
  return (
    <Stack gap={useLayout().wide ? "xl" : "lg"}>
      {!props.bare && <Heading {...props} />}
      {props.children}
    </Stack>
  );
}

/** Characters past which a title, such as a device's name, is set smaller. */
const longTitle = 28;

function Heading({ title, subtitle, back, leading, actions }: PageProps): ReactElement {
  const styles = useStyles();
  const { compact } = useLayout();
  const [large, small] = compact ? (["title", "heading"] as const) : (["display", "title"] as const);
  const name = (
    <Inline grow gap="md">
      {leading}
      <Text variant={title.length > longTitle ? small : large} level={1} style={styles.title}>
        {title}
      </Text>
    </Inline>
  );
  // A phone has no room for a long name between an icon and buttons, so it gets a line of its own.
  const ownLine = compact && leading && actions && title.length > longTitle / 3;
  return (
    <View>
      <Inline gap="md" justify="space-between" style={styles.titleLine}>
        {back && (
          <IconButton icon={ArrowLeft} label={t("back")} onPress={() => goBack(back)} style={styles.back} />
        )}
        {!ownLine && name}
        {actions && <Inline>{actions}</Inline>}
      </Inline>
      {ownLine && <Inline style={styles.ownLine}>{name}</Inline>}
      {subtitle && <Text color="inkMuted">{subtitle}</Text>}
    </View>
  );
}

const useStyles = makeStyles((colors) => ({
  page: { flex: 1, backgroundColor: colors.ground },
  titleLine: { minHeight: 48 },
  title: { flex: 1, minWidth: 0 },
  ownLine: { marginTop: space.sm },
  back: { marginLeft: -space.md, marginRight: -space.sm },
  footer: { borderTopWidth: 1, borderColor: colors.border, backgroundColor: colors.surface },
  footerContent: { paddingTop: space.md, paddingBottom: space.md },
}));
