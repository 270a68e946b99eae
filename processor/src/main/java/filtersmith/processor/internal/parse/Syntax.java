package filtersmith.processor.internal.parse;

import com.sun.source.tree.AnnotatedTypeTree;
import com.sun.source.tree.ArrayTypeTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.PrimitiveTypeTree;
import com.sun.source.tree.Tree;
import filtersmith.processor.internal.ir.Op;
import filtersmith.processor.internal.ir.Type;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Small questions about javac's trees and types. */
final class Syntax {
    private Syntax() {}

    static ExpressionTree withoutParentheses(ExpressionTree tree) {
        return tree instanceof ParenthesizedTree inner ? withoutParentheses(inner.getExpression()) : tree;
    }

    /** Returns the class that declares a field or a method. */
    static TypeElement ownerOf(Element member) {
        return (TypeElement) Objects.requireNonNull(member.getEnclosingElement());
    }

    /** Returns {@code a.b.c} for a tree that is only names and dots. */
    static Optional<String> dottedName(Tree tree) {
        if (tree instanceof MemberSelectTree select) {
            return dottedName(select.getExpression()).map(start -> start + "." + select.getIdentifier());
        }
        return tree instanceof IdentifierTree name ? Optional.of(name.getName().toString()) : Optional.empty();
    }

    static Optional<Type> primitive(Tree tree) {
        if (tree instanceof AnnotatedTypeTree annotated) {
            return primitive(annotated.getUnderlyingType());
        }
        return tree instanceof PrimitiveTypeTree type ? primitive(type.getPrimitiveTypeKind()) : Optional.empty();
    }

    static Optional<Type> primitive(TypeKind kind) {
        return kind.isPrimitive() ? Optional.of(Type.valueOf(kind.name())) : Optional.empty();
    }

    /** Returns the element type of a one-dimensional array of primitives. */
    static Optional<Type> elementType(Tree tree) {
        if (tree instanceof AnnotatedTypeTree annotated) {
            return elementType(annotated.getUnderlyingType());
        }
        return tree instanceof ArrayTypeTree array ? primitive(array.getType()) : Optional.empty();
    }

    static Optional<Type> elementType(TypeMirror type) {
        return type.getKind() == TypeKind.ARRAY
                ? primitive(((ArrayType) type).getComponentType().getKind())
                : Optional.empty();
    }

    /** Returns the operator of a binary expression or a compound assignment. */
    static Op operator(Tree tree) {
        return switch (tree.getKind()) {
            case MULTIPLY, MULTIPLY_ASSIGNMENT -> Op.MULTIPLY;
            case DIVIDE, DIVIDE_ASSIGNMENT -> Op.DIVIDE;
            case REMAINDER, REMAINDER_ASSIGNMENT -> Op.REMAINDER;
            case PLUS, PLUS_ASSIGNMENT -> Op.ADD;
            case MINUS, MINUS_ASSIGNMENT -> Op.SUBTRACT;
            case LEFT_SHIFT, LEFT_SHIFT_ASSIGNMENT -> Op.SHIFT_LEFT;
            case RIGHT_SHIFT, RIGHT_SHIFT_ASSIGNMENT -> Op.SHIFT_RIGHT;
            case UNSIGNED_RIGHT_SHIFT, UNSIGNED_RIGHT_SHIFT_ASSIGNMENT -> Op.SHIFT_RIGHT_UNSIGNED;
            case AND, AND_ASSIGNMENT -> Op.AND;
            case XOR, XOR_ASSIGNMENT -> Op.XOR;
            case OR, OR_ASSIGNMENT -> Op.OR;
            case LESS_THAN -> Op.LESS;
            case LESS_THAN_EQUAL -> Op.LESS_OR_EQUAL;
            case GREATER_THAN -> Op.GREATER;
            case GREATER_THAN_EQUAL -> Op.GREATER_OR_EQUAL;
            case EQUAL_TO -> Op.EQUAL;
            case NOT_EQUAL_TO -> Op.NOT_EQUAL;
            case CONDITIONAL_AND -> Op.AND_THEN;
            case CONDITIONAL_OR -> Op.OR_ELSE;
            default -> throw new IllegalArgumentException("Not an operator: " + tree.getKind());
        };
    }

    /** Returns the message for a construct that kernels do not have. */
    static String unsupported(Tree tree) {
        String reason = ", because it also runs on the GPU. ";
        return switch (tree.getKind()) {
            case THROW, ASSERT ->
                "A kernel cannot throw or assert" + reason
                        + "Check arguments in a @Factory method, or return a marker value.";
            case TRY -> "A kernel cannot catch exceptions" + reason + "Test the condition with an if statement.";
            case SYNCHRONIZED -> "A kernel cannot take a lock" + reason + "Samples share no state, so remove it.";
            case LAMBDA_EXPRESSION, MEMBER_REFERENCE ->
                "A kernel cannot use a lambda or method reference" + reason + "Call a static helper method.";
            case CLASS, INTERFACE, ENUM, RECORD ->
                "A kernel cannot declare a class" + reason + "Use primitive variables and static helper methods.";
            case STRING_LITERAL -> "A kernel cannot use a String" + reason + "Compute with primitives only.";
            case NULL_LITERAL, INSTANCE_OF ->
                "A kernel has no objects to test or to leave null" + reason + "Use a boolean or a marker value.";
            default ->
                "A kernel cannot use this "
                        + tree.getKind().name().toLowerCase(Locale.ROOT).replace('_', ' ') + reason
                        + "Use primitives, arrays, operators, loops and static helper methods.";
        };
    }
}
