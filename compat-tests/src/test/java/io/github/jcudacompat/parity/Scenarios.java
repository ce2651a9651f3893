package io.github.jcudacompat.parity;

import io.github.jcudacompat.kit.Outcome;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.FloatBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import jcuda.JCudaVersion;
import jcuda.LibUtils;
import jcuda.LibUtilsCuda;
import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.cuComplex;
import jcuda.cuDoubleComplex;
import jcuda.driver.CUDA_TEXTURE_DESC;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUjit_option;
import jcuda.driver.JITOptions;
import jcuda.runtime.cudaDeviceProp;
import jcuda.runtime.cudaEvent_t;
import jcuda.runtime.cudaExtent;
import jcuda.runtime.cudaStream_t;

/** Uses of the classes that need no CUDA. This one class file runs on upstream's jars and on ours. */
public final class Scenarios implements Supplier<Map<String, String>> {
    private final Map<String, String> outcomes = new LinkedHashMap<>();

    /** Shows what only a subclass can see and do. */
    private static final class Exposed extends Pointer {
        Exposed(long address) {
            super(address);
        }

        Exposed(Pointer other, long offset) {
            super(other, offset);
        }

        String fields() {
            return getNativePointer() + "+" + getByteOffset();
        }
    }

    @Override
    public Map<String, String> get() {
        arrays();
        buffers();
        views();
        identity();
        complexNumbers();
        libraries();
        driverClasses();
        return outcomes;
    }

    private void arrays() {
        add(
                "arrays",
                () -> List.of(
                        Pointer.to(new byte[1]),
                        Pointer.to(new char[] {'a'}),
                        Pointer.to(new short[2]),
                        Pointer.to(new int[3]),
                        Pointer.to(new float[4]),
                        Pointer.to(new long[5]),
                        Pointer.to(new double[6])));
        add("null array", () -> typeOfFailure(() -> Pointer.to((float[]) null)));
        add(
                "table",
                () -> Pointer.to(new Pointer(), null, Pointer.to(new cudaStream_t()))
                        .withByteOffset(8));
        add("null table", () -> Pointer.to((NativePointerObject[]) null));
        add("table is live", () -> {
            Pointer[] entries = new Pointer[1];
            Pointer table = Pointer.to(entries);
            entries[0] = new Exposed(16);
            return table;
        });
        add("offsets add up", () -> Pointer.to(new int[1]).withByteOffset(100).withByteOffset(-1L << 40));
        add("subclass", () -> new Exposed(new Exposed(255).withByteOffset(3), 4).fields());
    }

    private void buffers() {
        Map<String, Supplier<Buffer>> buffers = new LinkedHashMap<>();
        buffers.put("heap", () -> ByteBuffer.allocate(32).position(4));
        buffers.put(
                "heap slice", () -> FloatBuffer.allocate(8).position(1).slice().position(2));
        buffers.put("long slice", () -> LongBuffer.allocate(8).position(3).slice());
        buffers.put("direct", () -> ByteBuffer.allocateDirect(32).position(4));
        buffers.put(
                "direct view",
                () -> ByteBuffer.allocateDirect(32).asDoubleBuffer().position(1));
        buffers.put("direct read-only", () -> ByteBuffer.allocateDirect(32).asReadOnlyBuffer());
        buffers.put("heap read-only", () -> ByteBuffer.allocate(32).asReadOnlyBuffer());
        buffers.put("heap view", () -> ByteBuffer.allocate(32).asIntBuffer());
        buffers.put("chars", () -> CharBuffer.wrap(new char[] {'a', 'b'}));
        buffers.put("null", () -> null);
        buffers.forEach((name, buffer) -> {
            add(
                    "to " + name,
                    () -> Pointer.to(buffer.get()) + " "
                            + Pointer.to(buffer.get()).getByteBuffer());
            add(
                    "toBuffer " + name,
                    () -> Pointer.toBuffer(buffer.get()) + " "
                            + Pointer.toBuffer(buffer.get()).getByteBuffer());
        });
    }

    private void views() {
        ByteBuffer buffer = ByteBuffer.allocate(32).limit(20).position(4);
        Pointer pointer = Pointer.to(buffer).withByteOffset(3);
        add("whole view", () -> describe(pointer.getByteBuffer()));
        add(
                "no view",
                () -> new Pointer().getByteBuffer(0, 1) + " "
                        + Pointer.to(new int[1]).getByteBuffer(0, 1));
        long[][] ranges = {
            {2, 8}, {0, 16}, {16, 0}, {0, 17}, {17, 0}, {-1, 2}, {1, -2}, {4, -2}, {1L << 32, 2}, {1, 1L << 32}
        };
        for (long[] range : ranges) {
            add("view " + Arrays.toString(range), () -> describe(pointer.getByteBuffer(range[0], range[1])));
        }
        add("buffer afterwards", () -> buffer);
    }

    private void identity() {
        List<NativePointerObject> objects = List.of(
                new Pointer(),
                Pointer.to(new int[1]),
                new Exposed(1L << 40),
                new Exposed(new Exposed(1L << 40), 8),
                new Exposed(-7).withByteOffset(1),
                new cudaStream_t(),
                new cudaEvent_t());
        add(
                "equals",
                () -> objects.stream()
                        .map(a -> objects.stream().map(a::equals).toList())
                        .toList());
        add("hashCode", () -> objects.stream().map(Object::hashCode).toList());
        add("structs are not values", () -> new cudaExtent().equals(new cudaExtent()));
        add("base text", () -> new NativePointerObject(255) {});
        add("setName", () -> {
            cudaDeviceProp device = new cudaDeviceProp();
            device.setName("x".repeat(300));
            device.setName("short");
            return device.getName();
        });
    }

    private void complexNumbers() {
        Random random = new Random(1);
        for (double scale : new double[] {1, 1e-3, 1e30, 0}) {
            double[] v = random.doubles(4, -9, 9).toArray();
            cuComplex a = cuComplex.cuCmplx((float) v[0], (float) v[1]);
            cuComplex b = cuComplex.cuCmplx((float) (v[2] * scale), (float) (v[3] * scale));
            cuDoubleComplex c = cuDoubleComplex.cuCmplx(v[0], v[1]);
            cuDoubleComplex d = cuDoubleComplex.cuCmplx(v[2] * scale, v[3] * scale);
            add(
                    "cuComplex " + scale,
                    () -> List.of(
                            cuComplex.cuCadd(a, b),
                            cuComplex.cuCmul(a, b),
                            cuComplex.cuCdiv(a, b),
                            cuComplex.cuConj(a),
                            cuComplex.cuCreal(a),
                            cuComplex.cuCimag(a)));
            add(
                    "cuDoubleComplex " + scale,
                    () -> List.of(
                            cuDoubleComplex.cuCadd(c, d),
                            cuDoubleComplex.cuCmul(c, d),
                            cuDoubleComplex.cuCdiv(c, d),
                            cuDoubleComplex.cuConj(c),
                            cuDoubleComplex.cuCreal(c),
                            cuDoubleComplex.cuCimag(c)));
        }
    }

    private void libraries() {
        add("version", JCudaVersion::get);
        add("missing library", () -> typeOfFailure(() -> LibUtilsCuda.loadLibrary("absent")));
        for (String os : List.of("Linux", "Windows 11", "Mac OS X", "SunOS", "Plan 9")) {
            add(
                    os,
                    () -> with(
                            "os.name",
                            os,
                            () -> LibUtils.createLibraryFileName(LibUtils.createPlatformLibraryName("X"))));
        }
        for (String arch :
                "amd64 x86_64 x86 i686 aarch64 arm64 armv7 ppc powerpc ppc64le sparcv9 mips mips64el riscv64 s390x"
                        .split(" ")) {
            add(arch, () -> with("os.arch", arch, LibUtils::calculateArch));
        }
    }

    private void driverClasses() {
        add("device pointer", () -> new CUdeviceptr().withByteOffset(3).withByteOffset(4));
        add("device pointer is no plain one", () -> new CUdeviceptr().equals(new Pointer()));
        JITOptions options = new JITOptions();
        add("no options", () -> options + options.toFormattedString());
        options.putInt(CUjit_option.CU_JIT_OPTIMIZATION_LEVEL, 3);
        options.put(CUjit_option.CU_JIT_TARGET_FROM_CUCONTEXT);
        options.putFloat(CUjit_option.CU_JIT_WALL_TIME, 1.5f);
        options.putBytes(CUjit_option.CU_JIT_INFO_LOG_BUFFER, "a-b\nc\0rest".getBytes());
        options.putBytes(CUjit_option.CU_JIT_ERROR_LOG_BUFFER, "full".getBytes());
        options.putInt(99, 1);
        options.putInt(CUjit_option.CU_JIT_MAX_REGISTERS, 1);
        options.remove(CUjit_option.CU_JIT_MAX_REGISTERS);
        add("options", () -> options + options.toFormattedString());
        for (int key = 0; key <= CUjit_option.CU_JIT_TARGET_FROM_CUCONTEXT; key++) {
            int each = key;
            add(
                    "option " + key,
                    () -> options.getInt(each) + " " + options.getFloat(each) + " " + options.getString(each) + " "
                            + Arrays.toString(options.getBytes(each)));
        }
        CUDA_TEXTURE_DESC texture = new CUDA_TEXTURE_DESC();
        texture.flags = -1;
        add("all flags of a texture", texture::toString);
    }

    private void add(String name, Callable<Object> scenario) {
        outcomes.put(name, Outcome.of(scenario));
    }

    private static String describe(ByteBuffer view) {
        return view + " at " + view.arrayOffset() + ", " + view.order();
    }

    private static String typeOfFailure(Runnable code) {
        try {
            code.run();
            return "none";
        } catch (RuntimeException | UnsatisfiedLinkError e) {
            return e.getClass().getName();
        }
    }

    private static Object with(String property, String value, Supplier<Object> code) {
        String before = System.setProperty(property, value);
        try {
            return code.get();
        } finally {
            System.setProperty(property, before);
        }
    }
}
