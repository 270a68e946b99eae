package filtersmith.processor.internal.write;

import java.nio.charset.StandardCharsets;
import java.util.Set;
import java.util.regex.Pattern;

/** What may stand in CUDA source as a name or a string. */
final class CudaWords {
    static final Set<String> RESERVED = Set.of("fs", "jint", "jlong", "faults");

    private static final Set<String> KEYWORDS_AND_MACROS = Set.of("""
            alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class
            co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue decltype
            default defined delete do double dynamic_cast else enum explicit export extern false float for friend goto
            if import inline int long module mutable namespace new noexcept not not_eq nullptr operator or or_eq private
            protected public register reinterpret_cast requires restrict return short signed sizeof static static_assert
            static_cast struct switch template this thread_local throw true try typedef typeid typename typeof union
            unsigned using virtual void volatile wchar_t while xor xor_eq
            threadIdx blockIdx blockDim gridDim warpSize std main
            NULL EOF NAN INFINITY HUGE_VAL HUGE_VALF NDEBUG WIN32 WIN64 linux unix i386 errno assert offsetof
            NOMINMAX STD THROWBADALLOC alloca stdin stdout stderr va_list va_start va_arg va_end va_copy""".split("\\s+", -1));

    /** The families of macros that the runtime and NVRTC define. */
    private static final Pattern MACRO_FAMILY =
            Pattern.compile("(FS_|CU_|CUDA|cuda[A-Z]|NV_|NVRTC|M_|FP_|[0-9]).*|.*_H_*");

    private CudaWords() {}

    /** Returns an ASCII name without the leading and double underscores that C++ keeps for itself. */
    static String legalize(String name) {
        String plain = name.replaceAll("[^A-Za-z0-9]+", "_").replaceAll("^_|_$", "");
        if (plain.isEmpty()) {
            return "name";
        }
        if (MACRO_FAMILY.matcher(plain).matches()) {
            return "my_" + plain;
        }
        return KEYWORDS_AND_MACROS.contains(plain) ? plain + "_" : plain;
    }

    /** Returns a string literal. */
    static String quoted(String text) {
        StringBuilder literal = new StringBuilder("\"");
        for (byte each : text.getBytes(StandardCharsets.UTF_8)) {
            if (each >= ' ' && each <= '~' && "\"\\?".indexOf(each) < 0) {
                literal.append((char) each);
            } else {
                literal.append('\\')
                        .append(Integer.toOctalString(0x200 | (each & 0xff)).substring(1));
            }
        }
        return literal.append('"').toString();
    }
}
