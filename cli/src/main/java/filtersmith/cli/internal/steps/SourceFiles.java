package filtersmith.cli.internal.steps;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.ForwardingJavaFileObject;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.JavaFileObject.Kind;

/**
 * Gives the compiler a user's sources as UTF-8. By itself it refuses a byte order mark, and comments in an older
 * encoding, both common on Windows and both harmless.
 */
final class SourceFiles extends ForwardingJavaFileManager<JavaFileManager> {
    /** Literals are matched too, so that the slashes within them begin no comment. */
    private static final Pattern LITERAL_OR_COMMENT =
            Pattern.compile("(?s)\"\"\"(?:[^\"\\\\]++|\\\\.|\"(?!\"\"))*+\"\"\""
                    + "|\"(?:[^\"\\\\\r\n]++|\\\\.)*+\"|'(?:[^'\\\\\r\n]++|\\\\.)*+'|(//[^\r\n]*+|/\\*.*?\\*/)");

    /** What is not UTF-8 becomes the replacement character, and UTF-16 is full of zeros. */
    private static final Pattern MISREAD = Pattern.compile("[\\x{FFFD}\\x00]");

    SourceFiles(JavaFileManager disk) {
        super(disk);
    }

    /** A source file whose text is checked as it is read. */
    static final class Source extends ForwardingJavaFileObject<JavaFileObject> {
        Source(JavaFileObject file) {
            super(file);
        }

        private JavaFileObject original() {
            return fileObject;
        }

        /** Also for an extension in capitals. */
        @Override
        public Kind getKind() {
            return Kind.SOURCE;
        }

        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
            String name = Path.of(toUri()).getFileName().toString();
            return kind == Kind.SOURCE && name.matches(Pattern.quote(simpleName) + "(?i)\\.java");
        }

        @Override
        public String getCharContent(boolean ignoreEncodingErrors) throws IOException {
            String text;
            try (InputStream in = openInputStream()) {
                text = new String(in.readAllBytes(), StandardCharsets.UTF_8).replaceFirst("^\uFEFF+", "");
            }
            Matcher misread = MISREAD.matcher(withoutComments(text));
            if (misread.find()) {
                long line = text.substring(0, misread.end()).lines().count();
                throw new IOException("Line " + line + " is not UTF-8 text. Save the file as UTF-8.");
            }
            return text;
        }
    }

    /** Returns the text with a space for each character of a comment. */
    static String withoutComments(String text) {
        return LITERAL_OR_COMMENT
                .matcher(text)
                .replaceAll(match -> match.group(1) == null ? "$0" : " ".repeat(match.end() - match.start()));
    }

    @Override
    public Iterable<JavaFileObject> list(
            Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse) throws IOException {
        List<JavaFileObject> files = new ArrayList<>();
        for (JavaFileObject file : super.list(location, packageName, kinds, recurse)) {
            files.add(file.getKind() == JavaFileObject.Kind.SOURCE ? new Source(file) : file);
        }
        return files;
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
        return super.inferBinaryName(location, file instanceof Source source ? source.original() : file);
    }
}
