package filtersmith.processor.internal.parse;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;

/** Makes an author's Javadoc fit to stand in the generated class. */
record Comments(Resolver resolver, String generatedName) {
    private static final Pattern REFERENCE = Pattern.compile("\\{@(link|linkplain|value)\\s+([\\w.]*)([^}]*)}");

    /** Returns the element's comment, or nothing. No text in it can end the comment that it is copied into. */
    String of(Element element) {
        String comment = resolver.source().elements().getDocComment(element);
        if (comment == null) {
            return "";
        }
        String text = comment.replaceAll("(?m)^ ", "")
                .replace("*/", "*&#47;")
                .replace("\\u", "&#92;u")
                .strip();
        return REFERENCE.matcher(text).replaceAll(match -> Matcher.quoteReplacement(reference(match)));
    }

    /** The generated file has neither the author's imports nor the author's members. */
    private String reference(MatchResult match) {
        String name = match.group(2);
        if (name.equals(generatedName)) {
            return match.group();
        }
        return resolver.type(name)
                .filter(type -> type.getModifiers().contains(Modifier.PUBLIC))
                .map(type -> "{@" + match.group(1) + " " + type.getQualifiedName() + match.group(3) + "}")
                .orElse("{@code " + (name + match.group(3)).replaceFirst("^#", "") + "}");
    }
}
