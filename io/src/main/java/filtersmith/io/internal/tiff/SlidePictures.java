package filtersmith.io.internal.tiff;

import filtersmith.io.internal.Findings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The small pictures that scanners store beside a slide, and mark only by a name: its label, its overview and a thumbnail. */
final class SlidePictures {
    private static final String NAMES = "(label|macro|overview|preview|thumbnail)";

    /** As a whole caption, after the file's name in Bio-Formats, in Aperio's second line, and in Akoya's XML. */
    private static final List<Pattern> CAPTIONS = Stream.of(
                    "^(?:slide )?" + NAMES + "(?:[ _]image)?$",
                    "\\b" + NAMES + " image$",
                    "^Aperio .*\\R" + NAMES + " ",
                    "<ImageType>" + NAMES + "</ImageType>")
            .map(form -> Pattern.compile(form, Pattern.CASE_INSENSITIVE))
            .toList();

    private SlidePictures() {}

    /** Returns the other pages. One with over half the pixels of the largest stays, since "label" may also name a mask. */
    static List<PagePlace> leaveOut(
            List<PagePlace> pages, TiffInput in, Optional<StackDescription> stack, Findings findings)
            throws IOException {
        long largest =
                pages.stream().mapToLong(page -> page.outline().pixels()).max().orElseThrow();
        List<PagePlace> kept = new ArrayList<>();
        for (PagePlace page : pages) {
            Optional<String> words = Optional.empty();
            if (largest > 0 && page.outline().pixels() <= largest / 2) {
                Optional<String> name = stack.flatMap(description -> description.imageName(page));
                words = wordsFor(
                        name.isPresent()
                                ? name.get()
                                : in.directory(page.directory()).text(Tags.DESCRIPTION));
            }
            words.ifPresentOrElse(findings::skip, () -> kept.add(page.withNumber(kept.size())));
        }
        return kept;
    }

    /** Returns words for a list of losses, if a caption names such a picture. */
    static Optional<String> wordsFor(String caption) {
        return CAPTIONS.stream()
                .map(form -> form.matcher(caption.strip()))
                .filter(Matcher::find)
                .map(found -> found.group(1).toLowerCase(Locale.ROOT))
                .map(name -> name.equals("thumbnail") ? PageFinder.OVERVIEWS : "the slide's " + name + " picture")
                .findFirst();
    }
}
