import { pathTo, routes } from "@porchlight/shared";
import BookOpen from "lucide-react-native/icons/book-open";
import LifeBuoy from "lucide-react-native/icons/life-buoy";
import Search from "lucide-react-native/icons/search";
import SearchX from "lucide-react-native/icons/search-x";
import { type ReactElement, useState } from "react";
import { Linking } from "react-native";
import { useParams } from "../../navigation";
import { useConfig } from "../../session";
import { Card, EmptyState, Input, Page, Row, Text } from "../../ui";
import { articles, searchArticles } from "./articles";
import { t } from "./strings";

export default function HelpScreen(): ReactElement {
  const { article: articleId } = useParams();
  const article = articles.find(({ id }) => id === articleId);
  if (!article) return <ArticleList />;
  return (
    <Page title={article.title} back={routes.help} width="narrow">
      <Card>
        {article.body.split("\n").map((paragraph) => (
          <Text key={paragraph} selectable>
            {paragraph}
          </Text>
        ))}
      </Card>
      <SupportCard />
    </Page>
  );
}

function ArticleList(): ReactElement {
  const [question, setQuestion] = useState("");
  const found = searchArticles(question);
  return (
    <Page title={t("title")} back={routes.home}>
      <Input
        hideLabel
        icon={Search}
        label={t("search")}
        placeholder={t("search")}
        value={question}
        onChangeText={setQuestion}
      />
      <Card rows>
        {found.map(({ id, title }) => (
          <Row
            key={id}
            icon={BookOpen}
            tone="neutral"
            title={title}
            to={pathTo("helpArticle", { article: id })}
          />
        ))}
        {found.length === 0 && (
          <EmptyState icon={SearchX} tone="neutral" title={t("nothing")} description={t("nothingAbout")} />
        )}
      </Card>
      <SupportCard />
    </Page>
  );
}

function SupportCard(): ReactElement | null {
  const url = useConfig()?.support_url;
  if (!url) return null;
  return (
    <Card rows>
      <Row
        icon={LifeBuoy}
        title={t("support")}
        subtitle={t("supportAbout")}
        onPress={() => Linking.openURL(url)}
      />
    </Card>
  );
}
