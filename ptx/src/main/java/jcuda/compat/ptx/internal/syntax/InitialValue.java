package jcuda.compat.ptx.internal.syntax;

import java.util.List;

/**
 * What a variable starts with.
 *
 * @param bytes its first bytes. The rest is zero
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record InitialValue(byte[] bytes, List<InitialValue.Address> addresses) {
    public static final InitialValue NONE = new InitialValue(new byte[0], List.of());

    /** A place that gets some bytes of an address, from the bit {@code shift} on, when the module is loaded. */
    public record Address(int offset, int bytes, Symbol symbol, long addend, int shift) {}
}
