package filtersmith.processor.internal.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.palantir.javapoet.ClassName;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.Name;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * The file of a kernel library, parsed from its text. The compiler at work knows nothing of these trees, so elements
 * are matched with them by name.
 */
final class LibraryFile {
    private static final Pattern LITERAL_OR_FILLER = Pattern.compile(
            "(?s)(\"(?:[^\"\\\\\r\n]++|\\\\.)*+\"|'(?:[^'\\\\\r\n]++|\\\\.)*+')|//[^\r\n]*+|/\\*.*?\\*/|\\s++");
    private static final int DIGEST_BYTES = 8;

    private final String text;
    private final Trees trees;
    private final CompilationUnitTree unit;

    /** By the names of nested classes, joined by dots. */
    private final Map<String, ClassTree> classes = new LinkedHashMap<>();

    /** Takes what {@link LibraryModel#resource} describes. */
    LibraryFile(String resource) throws IOException, URISyntaxException {
        int end = resource.indexOf('\n');
        this.text = resource.substring(end + 1);
        URI name = new URI("library", null, "/" + resource.substring(0, Math.max(end, 0)), null);
        JavaFileObject file = new SimpleJavaFileObject(name, JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return text;
            }
        };
        DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
        JavacTask task = (JavacTask) ToolProvider.getSystemJavaCompiler()
                .getTask(null, null, found, List.of("-proc:none"), null, List.of(file));
        this.trees = Trees.instance(task);
        this.unit = task.parse().iterator().next();
        for (Diagnostic<?> each : found.getDiagnostics()) {
            if (each.getKind() == Diagnostic.Kind.ERROR) {
                throw new IOException("line " + each.getLineNumber() + ": " + each.getMessage(Locale.ROOT));
            }
        }
        addClasses("", unit.getTypeDecls());
    }

    private void addClasses(String prefix, List<? extends Tree> members) {
        for (Tree member : members) {
            if (member instanceof ClassTree type) {
                classes.put(prefix + type.getSimpleName(), type);
                addClasses(prefix + type.getSimpleName() + ".", type.getMembers());
            }
        }
    }

    Trees trees() {
        return trees;
    }

    CompilationUnitTree unit() {
        return unit;
    }

    Optional<Tree> declaration(Element element) {
        TypeElement owner = classOf(element);
        String ownPackage = Objects.toString(unit.getPackageName(), "");
        ClassTree type = ClassName.get(owner).packageName().equals(ownPackage) ? classes.get(pathOf(owner)) : null;
        if (type == null || element instanceof TypeElement) {
            return Optional.ofNullable(type);
        }
        // Overloads whose parameters are spelled alike keep their order.
        String key = keyOf(element);
        long earlier = owner.getEnclosedElements().stream()
                .takeWhile(each -> !each.equals(element))
                .filter(each -> each instanceof ExecutableElement && keyOf(each).equals(key))
                .count();
        return type.getMembers().stream()
                .filter(member -> keyOf(member).equals(key))
                .skip(earlier)
                .<Tree>map(member -> member)
                .findFirst();
    }

    private static TypeElement classOf(Element element) {
        return element instanceof TypeElement type ? type : Syntax.ownerOf(element);
    }

    private static String pathOf(TypeElement type) {
        return String.join(".", ClassName.get(type).simpleNames());
    }

    private static String keyOf(Element member) {
        return member instanceof ExecutableElement method
                ? keyOf(
                        method.getSimpleName(),
                        method.getParameters().stream().map(each -> Overloads.nameOf(each.asType())))
                : member.getSimpleName().toString();
    }

    private static String keyOf(Tree member) {
        return member instanceof MethodTree method
                ? keyOf(
                        method.getName(),
                        method.getParameters().stream()
                                .map(each -> each.getType().toString()))
                : nameOf(member);
    }

    private static String keyOf(Name name, Stream<String> parameters) {
        return parameters
                .map(type -> type.replace("...", "[]").replaceAll("@\\S+ |.*\\.| ", ""))
                .collect(Collectors.joining(",", name + "(", ")"));
    }

    private static String nameOf(Tree member) {
        return member instanceof MethodTree method
                ? method.getName().toString()
                : member instanceof VariableTree field ? field.getName().toString() : "";
    }

    /** Returns the fingerprint of an element that is declared here. */
    String fingerprint(Element element) {
        boolean isMember = element.getKind() == ElementKind.METHOD || element.getKind() == ElementKind.FIELD;
        return fingerprint(
                pathOf(classOf(element)), isMember ? element.getSimpleName().toString() : "");
    }

    List<String> fingerprints() {
        List<String> all = new ArrayList<>();
        classes.forEach((path, type) -> Stream.concat(
                        Stream.of(""), type.getMembers().stream().map(LibraryFile::nameOf))
                .filter(name -> !name.equals("<init>"))
                .distinct()
                .forEach(name -> all.add(fingerprint(path, name))));
        return all;
    }

    /** Covers all members of one name, since a new overload may change what a call means. No name is the class. */
    private String fingerprint(String path, String name) {
        ClassTree type = Objects.requireNonNull(classes.get(path));
        String code = name.isEmpty()
                ? shapeOf(type)
                : type.getMembers().stream()
                        .filter(member -> nameOf(member).equals(name))
                        .map(this::codeOf)
                        .collect(Collectors.joining());
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(code.getBytes(UTF_8));
            return path + (name.isEmpty() ? "" : "." + name) + "="
                    + HexFormat.of().formatHex(digest, 0, DIGEST_BYTES);
        } catch (NoSuchAlgorithmException required) {
            throw new IllegalStateException(required);
        }
    }

    /** Returns what decides a record's components, or an enum's ordinals. */
    private String shapeOf(ClassTree type) {
        StringJoiner shape = new StringJoiner(";");
        Set<String> names = new HashSet<>(Set.of("<init>"));
        for (Tree member : type.getMembers()) {
            if (member instanceof VariableTree field
                    && (type.getKind() == Tree.Kind.ENUM
                            || !field.getModifiers().getFlags().contains(Modifier.STATIC))) {
                shape.add(field.getType() + " " + field.getName());
                names.add(nameOf(field));
            } else if (member instanceof MethodTree && names.contains(nameOf(member))) {
                shape.add(codeOf(member));
            }
        }
        return shape.toString();
    }

    /** Takes the text and not the tree, which each version of javac prints in its own way. */
    private String codeOf(Tree member) {
        SourcePositions positions = trees.getSourcePositions();
        int start = (int) positions.getStartPosition(unit, member);
        int end = (int) positions.getEndPosition(unit, member);
        return start < 0 || end < start
                ? ""
                : LITERAL_OR_FILLER.matcher(text.substring(start, end)).replaceAll("$1");
    }
}
