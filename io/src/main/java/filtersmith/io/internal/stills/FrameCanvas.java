package filtersmith.io.internal.stills;

import filtersmith.io.internal.pixels.Picture;
import filtersmith.io.internal.stills.AnimationFrame.Disposal;
import java.awt.Rectangle;

/** Composes the frames of an animation in RGBA, and finds out which channels they need. It begins transparent. */
final class FrameCanvas {
    private static final int ALPHA = 3;

    private final Picture canvas;
    private final double white;
    private Runnable disposal = () -> {};
    private Rectangle disposed;
    private boolean isBlank = true;
    private boolean showedColour;
    private boolean showedTransparency;

    /** Takes its type and size from a picture. */
    FrameCanvas(Picture like) {
        canvas = Picture.blank(like.type(), like.width(), like.height(), 4);
        white = Picture.white(like.type());
        disposed = new Rectangle(like.width(), like.height());
    }

    /** Disposes of the last frame and draws the next. Returns whether all of it lies on the canvas. */
    boolean draw(AnimationFrame frame, Picture pixels) {
        disposal.run();
        int width = Math.max(0, Math.min(pixels.width(), canvas.width() - frame.x()));
        int height = Math.max(0, Math.min(pixels.height(), canvas.height() - frame.y()));
        Rectangle area =
                width == 0 || height == 0 ? new Rectangle() : new Rectangle(frame.x(), frame.y(), width, height);
        disposal = switch (frame.disposal()) {
            case KEEP -> () -> {};
            case CLEAR -> () -> fill(area, frame.background());
            case RESTORE -> saved(area);
        };
        for (int y = 0; y < area.height; y++) {
            for (int x = 0; x < area.width; x++) {
                int from = (y * pixels.width() + x) * pixels.channels();
                put(pixels, from, index(area.x + x, area.y + y), frame.blends() && !isBlank);
            }
        }
        inspect(disposed);
        inspect(area);
        disposed = frame.disposal() == Disposal.KEEP ? new Rectangle() : area;
        isBlank = false;
        return width == pixels.width() && height == pixels.height();
    }

    boolean showedColour() {
        return showedColour;
    }

    boolean showedTransparency() {
        return showedTransparency;
    }

    /** Returns a copy of what it shows. */
    Picture picture(boolean colour, boolean alpha) {
        if (colour) {
            return alpha ? canvas.select(0, 1, 2, ALPHA) : canvas.select(0, 1, 2);
        }
        return alpha ? canvas.select(0, ALPHA) : canvas.select(0);
    }

    private int index(int x, int y) {
        return 4 * (y * canvas.width() + x);
    }

    private void put(Picture pixels, int from, int to, boolean blends) {
        double alpha = pixels.hasAlpha() ? pixels.sample(from + pixels.channels() - 1) : white;
        if (blends && alpha == 0) {
            return;
        }
        double below = blends ? canvas.sample(to + ALPHA) * (white - alpha) / white : 0;
        for (int channel = 0; channel < ALPHA; channel++) {
            double value = pixels.sample(pixels.hasColour() ? from + channel : from);
            canvas.setSample(
                    to + channel,
                    below == 0 ? value : (value * alpha + canvas.sample(to + channel) * below) / (alpha + below));
        }
        canvas.setSample(to + ALPHA, alpha + below);
    }

    private void fill(Rectangle area, int rgba) {
        for (int y = area.y; y < area.y + area.height; y++) {
            for (int i = 0; i < 4 * area.width; i++) {
                canvas.setSample(index(area.x, y) + i, ((rgba >> (24 - 8 * (i % 4))) & 0xFF) * white / 255);
            }
        }
    }

    /** Returns what puts an area back as it is now. */
    private Runnable saved(Rectangle area) {
        int size = canvas.type().bytes();
        byte[][] rows = new byte[area.height][4 * size * area.width];
        for (int y = 0; y < rows.length; y++) {
            canvas.bytes().get(size * index(area.x, area.y + y), rows[y]);
        }
        return () -> {
            for (int y = 0; y < rows.length; y++) {
                canvas.bytes().put(size * index(area.x, area.y + y), rows[y]);
            }
        };
    }

    private void inspect(Rectangle area) {
        for (int y = area.y; y < area.y + area.height; y++) {
            for (int x = area.x; x < area.x + area.width; x++) {
                int at = index(x, y);
                showedColour |=
                        canvas.sample(at) != canvas.sample(at + 1) || canvas.sample(at) != canvas.sample(at + 2);
                showedTransparency |= canvas.sample(at + ALPHA) != white;
            }
        }
    }
}
