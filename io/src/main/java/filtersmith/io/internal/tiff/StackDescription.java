package filtersmith.io.internal.tiff;

import filtersmith.io.Animation;
import filtersmith.io.Axes;
import filtersmith.io.internal.Findings;
import filtersmith.io.internal.StackChannel;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** What the description of a file's first page says about all its pages. */
sealed interface StackDescription permits ImageJStack, OmeStack, ArrayShape {
    /** Returns whether readers take a description for one of these, and not for a caption. */
    static boolean isOne(String description) {
        return ImageJStack.matches(description) || OmeStack.matches(description) || ArrayShape.matches(description);
    }

    static Optional<StackDescription> of(
            String fileName, TagDirectory first, List<PagePlace> pages, ByteOrder order, Findings findings) {
        String description = first.text(Tags.DESCRIPTION);
        if (OmeStack.matches(description)) {
            return OmeStack.of(
                    description, fileName, pages.get(pages.size() - 1).link() + 1, findings);
        }
        if (ImageJStack.matches(description)) {
            return Optional.of(ImageJStack.of(first, pages.size(), order, findings));
        }
        return ArrayShape.of(first, pages.size());
    }

    /** Returns words for it, for a list of losses. */
    String name();

    /** Returns whether it shows that samples are data. */
    boolean isMeasured();

    /** Returns whether its own program would overlook some of it in a compressed file. */
    default boolean needsPlainPages() {
        return false;
    }

    /** Returns the timing of a page, if the file was written from an animation. */
    default Optional<Animation> animation(PagePlace page) {
        return Optional.empty();
    }

    /** Returns whether {@link #animation} is all that it says. */
    default boolean givesOnlyTiming() {
        return false;
    }

    /** Returns whether {@link #axes} and {@link #channels} are all that it says. */
    default boolean givesOnlyAxesAndChannels() {
        return false;
    }

    /** Returns the place of a page along its axes, from 0. */
    default int number(PagePlace page) {
        return page.number();
    }

    /** Returns one for each channel of a page's stack, or none. */
    default List<StackChannel> channels(PagePlace page) {
        return List.of();
    }

    /** Returns the name of the image that a page belongs to, if the file may hold several. */
    default Optional<String> imageName(PagePlace page) {
        return Optional.empty();
    }

    Optional<Axes> axes(PagePlace page, int width, int height);

    /**
     * Describes written pages in their tags, and returns whether it could.
     *
     * @param lose takes a noun phrase for each part that is left out
     */
    boolean describe(List<WrittenPage> pages, Consumer<String> lose);
}
