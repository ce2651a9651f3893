package io.github.jcudacompat.conformance;

import static jcuda.driver.JCudaDriver.cuLaunchKernel;
import static jcuda.driver.JCudaDriver.cuMemsetD8;
import static jcuda.driver.JCudaDriver.cuModuleLoadData;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.kit.Backends;
import io.github.jcudacompat.kit.Needs;
import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.conformance.InPrimaryContext;
import io.github.jcudacompat.kit.conformance.Kernels;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;
import jcuda.CudaException;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Each form of PTX's instructions gives what it gave on an H100. On a GPU, {@code -Djcuda.test.record=FOLDER} writes
 * the results anew.
 */
@Conformance
class InstructionConformanceTest extends InPrimaryContext {
    private static final String RECORD = System.getProperty("jcuda.test.record");
    private static final int MOST_CASES = 1024;
    private static final int MOST_OUTPUTS = 6;

    private final Map<List<Form.Operand>, Cases> cases = new HashMap<>();
    private CUdeviceptr outputs;
    private CUdeviceptr cells;

    private record Cases(long[][] columns, int count, int hash, CUdeviceptr memory) {}

    @ParameterizedTest
    @ValueSource(
            strings = {"integer", "logic", "float", "half", "comparison", "conversion", "memory", "warp", "old-warp"})
    void formsGiveWhatAGpuGave(String name) throws IOException {
        FormTable table = FormTable.read(name);
        Needs.that(
                !Backends.isGpu() || Integer.parseInt(architecture().substring(3)) >= table.target(),
                "a GPU of sm_" + table.target());
        assertFalse(RECORD != null && !Backends.isGpu(), "Only a GPU's results are worth recording");
        outputs = zeroed(MOST_OUTPUTS * MOST_CASES * Long.BYTES);
        cells = zeroed(MOST_CASES * Form.CELL);
        CUmodule module = module(blank -> cuModuleLoadData(blank, source(table)));
        Map<Integer, byte[]> recorded = RECORD == null ? table.recorded() : new LinkedHashMap<>();

        List<String> failures = new ArrayList<>();
        for (int i = 0; i < table.forms().size(); i++) {
            Form form = table.forms().get(i);
            int key = 31 * form.code().hashCode() + casesOf(form).hash();
            try {
                byte[] actual = run(form, Kernels.find(module, "form" + i));
                byte[] expected = RECORD == null ? recorded.get(key) : recorded.computeIfAbsent(key, any -> actual);
                compare(form, expected, actual).ifPresent(failure -> failures.add(form.code() + "  " + failure));
            } catch (CudaException e) {
                failures.add(form.code() + "  " + e.getMessage() + " " + Arrays.toString(e.getSuppressed()));
            }
        }

        if (RECORD != null) {
            table.record(recorded, Path.of(RECORD));
        }
        assertTrue(
                failures.isEmpty(),
                () -> failures.size() + " of " + table.forms().size() + " forms:\n" + String.join("\n", failures));
    }

    private String source(FormTable table) {
        StringBuilder source = new StringBuilder(table.header());
        for (int i = 0; i < table.forms().size(); i++) {
            Form form = table.forms().get(i);
            source.append(form.kernel("form" + i, casesOf(form).count()));
        }
        return source.toString();
    }

    private Cases casesOf(Form form) {
        return cases.computeIfAbsent(form.inputs(), operands -> {
            long[][] columns = FormInputs.of(operands);
            long[] all = Stream.of(columns).flatMapToLong(Arrays::stream).toArray();
            CUdeviceptr memory = holding(Pointer.to(all), (long) all.length * Long.BYTES);
            return new Cases(columns, columns[0].length, Arrays.hashCode(all), memory);
        });
    }

    /** For each output, the first byte of every case, then the second, and so on. */
    private byte[] run(Form form, CUfunction kernel) {
        Cases inputs = casesOf(form);
        int count = inputs.count();
        int bytes = form.outputs().size() * count * Long.BYTES;
        cuMemsetD8(outputs, (byte) 0xa5, bytes);
        Pointer parameters = Pointer.to(Pointer.to(inputs.memory()), Pointer.to(outputs), Pointer.to(cells));
        cuLaunchKernel(kernel, count / FormInputs.BLOCK, 1, 1, FormInputs.BLOCK, 1, 1, 0, null, parameters, null);
        byte[] columns = read(outputs, bytes).array();
        ByteBuffer planes = ByteBuffer.allocate(bytes);
        for (int output = 0; output < form.outputs().size(); output++) {
            for (int plane = 0; plane < form.outputs().get(output).type().bytes(); plane++) {
                for (int i = 0; i < count; i++) {
                    planes.put(columns[(output * count + i) * Long.BYTES + plane]);
                }
            }
        }
        return Arrays.copyOf(planes.array(), planes.position());
    }

    private Optional<String> compare(Form form, byte[] expected, byte[] actual) {
        if (expected == null) {
            return Optional.of("has no recorded results for these inputs");
        }
        if (Arrays.equals(expected, actual)) {
            return Optional.empty();
        }
        int count = casesOf(form).count();
        List<String> wrong = new ArrayList<>();
        int start = 0;
        for (Form.Operand output : form.outputs()) {
            ValueType type = output.type();
            for (int i = 0; i < count; i++) {
                long wanted = gather(expected, start + i, count, type.bytes());
                long found = gather(actual, start + i, count, type.bytes());
                if (!form.agree(type, wanted, found)) {
                    wrong.add("%s: expected %s = %s but was %s"
                            .formatted(describe(form, i), output.name(), type.show(wanted), type.show(found)));
                }
            }
            start += count * type.bytes();
        }
        return wrong.stream().findFirst().map(first -> "is wrong " + wrong.size() + " times, first in " + first);
    }

    private String describe(Form form, int index) {
        StringJoiner text = new StringJoiner(", ").add("case " + index);
        for (int i = 0; i < form.inputs().size(); i++) {
            Form.Operand input = form.inputs().get(i);
            text.add(input.name() + " = " + input.type().show(casesOf(form).columns()[i][index]));
        }
        return text.toString();
    }

    private static long gather(byte[] planes, int first, int stride, int bytes) {
        long value = 0;
        for (int i = 0; i < bytes; i++) {
            value |= (planes[first + i * stride] & 0xffL) << i * Byte.SIZE;
        }
        return value;
    }
}
