package filtersmith.processor.internal.ir;

import filtersmith.PixelType;
import java.util.Locale;

/** Java's primitive types. The numbers are in order of widening. */
public enum Type {
    VOID,
    BOOLEAN,
    BYTE,
    SHORT,
    CHAR,
    INT,
    LONG,
    FLOAT,
    DOUBLE;

    public boolean isNumber() {
        return compareTo(BYTE) >= 0;
    }

    public boolean isInteger() {
        return isNumber() && compareTo(LONG) <= 0;
    }

    /** Returns whether Java converts this type to the other without a cast. */
    public boolean widensTo(Type other) {
        return this == other || (isNumber() && other != CHAR && compareTo(other) < 0);
    }

    /** Returns the first of int, float and double that holds every sample of a pixel type exactly. */
    public static Type holding(PixelType type) {
        return type.isInteger() ? INT : type.bytes() == Float.BYTES ? FLOAT : DOUBLE;
    }

    /** Returns the type in which Java computes with this one. */
    public Type promoted() {
        return isNumber() && compareTo(INT) < 0 ? INT : this;
    }

    /** Returns the type in which Java combines this one with another. */
    public Type promotedWith(Type other) {
        return (compareTo(other) > 0 ? this : other).promoted();
    }

    /** Returns a type to which both widen, and which is a float only if that holds both exactly. */
    Type holdingBoth(Type other) {
        Type wider = promotedWith(other);
        return wider == FLOAT && this != other ? DOUBLE : wider;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
