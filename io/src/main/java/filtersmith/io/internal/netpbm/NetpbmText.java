package filtersmith.io.internal.netpbm;

import filtersmith.io.internal.FileProblem;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/** The words of a Netpbm header or plain file, between white space and comments. */
final class NetpbmText {
    private static final long MAX_NUMBER = 1_000_000_000_000L;
    private static final int MAX_WORD = 64;
    private static final int MAX_COMMENTS = 1 << 20;

    private final InputStream in;
    private final ByteArrayOutputStream comments = new ByteArrayOutputStream();
    private int last;

    NetpbmText(InputStream in) {
        this.in = in;
    }

    /** Reads a number and exactly one character after it, since binary samples may look like white space. */
    long number(String meaning) throws IOException {
        long value = 0;
        int next = visible();
        for (; next >= '0' && next <= '9' && value < MAX_NUMBER; next = character()) {
            value = 10 * value + (next - '0');
        }
        if (next >= 0 && !isSpace(next)) {
            throw new FileProblem("The file is damaged: its " + meaning + " is not a usable number.");
        }
        return value;
    }

    /** Reads a word, or the start of an absurdly long one, and one character after it. */
    String word() throws IOException {
        StringBuilder word = new StringBuilder();
        for (int next = visible(); next >= 0 && !isSpace(next) && word.length() < MAX_WORD; next = character()) {
            word.append((char) next);
        }
        return word.toString();
    }

    /** Reads a pixel of a plain PBM file, which needs no space after it. */
    boolean bit() throws IOException {
        int digit = visible();
        if (digit != '0' && digit != '1') {
            throw new FileProblem("The file is damaged: a pixel is neither 0 nor 1.");
        }
        return digit == '1';
    }

    /** Reads the words up to the end of the line, or the start of an absurdly long one. */
    String restOfLine() throws IOException {
        StringBuilder words = new StringBuilder();
        while (!endedLine() && words.length() < MAX_WORD && character() >= 0) {
            words.append((char) last);
        }
        return words.toString().strip();
    }

    /** Returns the comments so far, a line for each. */
    byte[] comments() {
        return comments.toByteArray();
    }

    boolean endedLine() {
        return last == '\n';
    }

    boolean hasMore() throws IOException {
        return skipSpace() >= 0;
    }

    static boolean isSpace(int character) {
        return character == ' ' || (character >= '\t' && character <= '\r');
    }

    private int visible() throws IOException {
        if (!hasMore()) {
            throw new EOFException();
        }
        return last;
    }

    private int skipSpace() throws IOException {
        int next = character();
        while (isSpace(next)) {
            next = character();
        }
        return next;
    }

    /** Returns the next character, taking a comment for the line break that ends it. */
    private int character() throws IOException {
        last = in.read();
        if (last == '#') {
            while (last >= 0 && last != '\n' && last != '\r') {
                last = in.read();
                if (last >= 0 && comments.size() < MAX_COMMENTS) {
                    comments.write(last);
                }
            }
        }
        return last;
    }
}
