package jcuda.compat.internal.marshal;

import jcuda.Pointer;
import jcuda.compat.internal.backend.Queries;
import jcuda.driver.CUmemorytype;
import jcuda.driver.CUpointer_attribute;

/** Checks the native addresses that C will follow on the host, as far as anything is known about them. */
public final class HostAddresses {
    /** No system maps anything lower. What lies there is an offset from NULL, or a number taken for an address. */
    private static final long LOWEST = 1 << 16;

    private HostAddresses() {}

    /** Vetoes a pointer that is blank, freed or for the device alone. */
    public static void require(String function, String parameter, Pointer pointer) {
        if (Backing.of(pointer) == Backing.NATIVE) {
            FreedMemory.refuse(function, parameter, pointer);
            requireAddress(function, parameter, Arguments.raw(pointer));
            if (!Bounds.isKnown(pointer)) {
                requireNotOnDevice(function, parameter, baseOf(pointer));
            }
        }
    }

    /** The same for an address that the caller has written into memory. */
    public static void require(String function, String parameter, long address) {
        requireAddress(function, parameter, address);
        requireNotOnDevice(function, parameter, address);
    }

    /** For the end of a copy, which CUDA takes to be on the host unless it knows the address. It notices NULL. */
    public static void requireCopyable(String function, String parameter, Pointer pointer) {
        if (Backing.of(pointer) != Backing.NATIVE || Arguments.raw(pointer) == 0) {
            return;
        }
        long address = Arguments.raw(pointer);
        requireAddress(function, parameter, address);
        long base = baseOf(pointer);
        if (base != address && !Bounds.isKnown(pointer) && !Queries.isKnown(address) && Queries.isKnown(base)) {
            throw veto(
                    function, parameter, "has an offset of " + (address - base) + ", which is outside its allocation");
        }
    }

    private static void requireAddress(String function, String parameter, long address) {
        if (address < LOWEST) {
            throw veto(function, parameter, "must point to host memory, but is " + (address == 0 ? "NULL" : address));
        }
    }

    private static void requireNotOnDevice(String function, String parameter, long address) {
        if (Queries.attributeOf(address, CUpointer_attribute.CU_POINTER_ATTRIBUTE_MEMORY_TYPE)
                        == CUmemorytype.CU_MEMORYTYPE_DEVICE
                && Queries.attributeOf(address, CUpointer_attribute.CU_POINTER_ATTRIBUTE_IS_MANAGED) == 0) {
            throw veto(function, parameter, "is read or written by the host, but points to device memory");
        }
    }

    // Programs make a pointer from a number by adding it to a blank one.
    private static long baseOf(Pointer pointer) {
        long base = PointerFields.handle(pointer);
        return base != 0 ? base : Arguments.raw(pointer);
    }

    private static Veto veto(String function, String parameter, String problem) {
        return new Veto(Veto.Subject.VALUE, Arguments.describe(function, parameter) + " " + problem);
    }
}
