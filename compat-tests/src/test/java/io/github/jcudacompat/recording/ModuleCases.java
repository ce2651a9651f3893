package io.github.jcudacompat.recording;

import static io.github.jcudacompat.kit.recording.Recorder.ANY;
import static io.github.jcudacompat.kit.recording.Recorder.expecting;
import static io.github.jcudacompat.kit.recording.Recorder.taking;
import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.driver.CUjitInputType.CU_JIT_INPUT_LIBRARY;
import static jcuda.driver.CUjitInputType.CU_JIT_INPUT_PTX;
import static jcuda.driver.CUjit_option.CU_JIT_ERROR_LOG_BUFFER;
import static jcuda.driver.CUjit_option.CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES;
import static jcuda.driver.CUjit_option.CU_JIT_INFO_LOG_BUFFER;
import static jcuda.driver.CUjit_option.CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES;
import static jcuda.driver.CUjit_option.CU_JIT_MAX_REGISTERS;
import static jcuda.driver.CUjit_option.CU_JIT_TARGET_FROM_CUCONTEXT;
import static jcuda.driver.CUjit_option.CU_JIT_WALL_TIME;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.kit.Legacy;
import io.github.jcudacompat.kit.recording.Recorder;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.List;
import jcuda.Pointer;
import jcuda.compat.internal.link.CStrings;
import jcuda.driver.CUlinkState;
import jcuda.driver.CUmodule;
import jcuda.driver.JCudaDriver;
import jcuda.driver.JITOptions;

/** What must reach C for each function that takes options for the driver's compiler, by the function's name. */
final class ModuleCases {
    private static final long STATE = 0x3000;
    private static final long MODULE = 0x4000;
    private static final int UNNAMED_OPTION = 31;
    private static final CUlinkState LINK = Legacy.withHandle(new CUlinkState(), STATE);

    private ModuleCases() {}

    static void cuModuleLoadDataJIT() throws Exception {
        JITOptions options = options();
        CUmodule module = new CUmodule();
        Pointer unterminated = Pointer.to(
                ByteBuffer.allocateDirect(8).put("ptx-more".getBytes()).slice(0, 3));

        expecting(
                "cuModuleLoadDataEx",
                taking(
                        c -> {
                            assertEquals("ptx", CStrings.read(c[1]));
                            compile(c[3], c[4]);
                            memory().putLong(c[0], MODULE);
                        },
                        ANY,
                        ANY,
                        5,
                        ANY,
                        ANY),
                () -> JCudaDriver.cuModuleLoadDataJIT(module, unterminated, options));

        assertEquals(MODULE, Legacy.valueOf(module));
        assertCompiled(options);
    }

    static void cuModuleLoadDataEx() throws Exception {
        byte[] log = new byte[16];
        Pointer capacity = new Pointer().withByteOffset(log.length);
        int[] keys = {CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, CU_JIT_ERROR_LOG_BUFFER};
        CUmodule module = new CUmodule();

        expecting(
                "cuModuleLoadDataEx",
                taking(
                        c -> {
                            assertEquals("ptx", CStrings.read(c[1]));
                            assertEquals(
                                    IntBuffer.wrap(keys),
                                    Recorder.bytesAt(c[3], 8).asIntBuffer());
                            assertEquals(16, memory().getLong(c[4]));
                            memory().putLong(c[4], 3);
                            Recorder.bytesAt(memory().getLong(c[4] + 8), 3).put("bad".getBytes());
                            memory().putLong(c[0], MODULE);
                        },
                        ANY,
                        ANY,
                        2,
                        ANY,
                        ANY),
                () -> JCudaDriver.cuModuleLoadDataEx(module, "ptx", 2, keys, Pointer.to(capacity, Pointer.to(log))));
        expecting(
                "cuModuleLoadDataEx",
                taking(c -> assertEquals(32, memory().getLong(c[4])), ANY, ANY, 1, ANY, ANY),
                () -> JCudaDriver.cuModuleLoadDataEx(
                        new CUmodule(), "ptx", 1, new int[] {CU_JIT_MAX_REGISTERS}, Pointer.to(new int[] {32})));
        expecting(
                "cuModuleLoadDataEx",
                taking(c -> assertTrue(c[3] != 0 && c[4] != 0), ANY, ANY, 0, ANY, ANY),
                () -> JCudaDriver.cuModuleLoadDataEx(new CUmodule(), "ptx", 0, null, null));

        assertEquals(
                List.of(MODULE, 3L, "bad"),
                List.of(Legacy.valueOf(module), Legacy.valueOf(capacity), new String(log, 0, 3)));
    }

    /** The driver keeps the first call's values, and writes to them in a later step. */
    static void cuLinkCreate() throws Exception {
        JITOptions options = options();
        CUlinkState state = new CUlinkState();
        long[] created = new long[4];
        expecting(
                "cuLinkCreate_v2",
                taking(
                        c -> {
                            System.arraycopy(c, 0, created, 0, c.length);
                            memory().putLong(c[3], STATE);
                        },
                        5,
                        ANY,
                        ANY,
                        ANY),
                () -> JCudaDriver.cuLinkCreate(options, state));
        JCudaDriver.cuModuleLoadData(new CUmodule(), "another call, which would reuse the memory ".repeat(20));
        System.gc();

        expecting(
                "cuLinkComplete",
                taking(c -> compile(created[1], created[2]), STATE, ANY, ANY),
                () -> JCudaDriver.cuLinkComplete(state, new Pointer(), new long[1]));
        JCudaDriver.cuLinkDestroy(state);

        assertCompiled(options);
    }

    static void cuLinkAddData() throws Exception {
        JITOptions options = options();
        Pointer data = Pointer.to("ptx-more".getBytes());

        expecting(
                "cuLinkAddData_v2",
                taking(
                        c -> {
                            assertEquals(List.of("ptx", "name"), List.of(CStrings.read(c[2]), CStrings.read(c[4])));
                            compile(c[6], c[7]);
                        },
                        STATE,
                        CU_JIT_INPUT_PTX,
                        ANY,
                        3,
                        ANY,
                        5,
                        ANY,
                        ANY),
                () -> JCudaDriver.cuLinkAddData(LINK, CU_JIT_INPUT_PTX, data, 3, "name", options));

        assertCompiled(options);
    }

    static void cuLinkAddFile() throws Exception {
        JITOptions options = options();

        expecting(
                "cuLinkAddFile_v2",
                taking(
                        c -> {
                            assertEquals("path", CStrings.read(c[2]));
                            compile(c[4], c[5]);
                        },
                        STATE,
                        CU_JIT_INPUT_LIBRARY,
                        ANY,
                        5,
                        ANY,
                        ANY),
                () -> JCudaDriver.cuLinkAddFile(LINK, CU_JIT_INPUT_LIBRARY, "path", options));

        assertCompiled(options);
    }

    private static JITOptions options() {
        JITOptions options = new JITOptions();
        options.putFloat(CU_JIT_WALL_TIME, 0);
        options.putBytes(CU_JIT_INFO_LOG_BUFFER, new byte[16]);
        options.putInt(CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES, 16);
        options.put(CU_JIT_TARGET_FROM_CUCONTEXT);
        options.putInt(UNNAMED_OPTION, 7);
        return options;
    }

    /** Plays the driver's part for those options. */
    private static void compile(long keys, long values) {
        assertEquals(
                IntBuffer.wrap(new int[] {2, 3, 4, 8, UNNAMED_OPTION}),
                Recorder.bytesAt(keys, 20).asIntBuffer());
        assertEquals(
                LongBuffer.wrap(new long[] {16, 0, 7}),
                Recorder.bytesAt(values + 16, 24).asLongBuffer());
        memory().putFloat(values, 1.5f);
        Recorder.bytesAt(memory().getLong(values + 8), 4).put("done".getBytes());
        memory().putLong(values + 16, 4);
    }

    private static void assertCompiled(JITOptions options) {
        assertEquals(1.5f, options.getFloat(CU_JIT_WALL_TIME));
        assertEquals("done", options.getString(CU_JIT_INFO_LOG_BUFFER));
        assertEquals(4, options.getInt(CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES));
    }
}
