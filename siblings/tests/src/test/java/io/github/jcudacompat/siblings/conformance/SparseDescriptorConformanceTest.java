package io.github.jcudacompat.siblings.conformance;

import static io.github.jcudacompat.kit.conformance.Results.filled;
import static io.github.jcudacompat.kit.conformance.Results.intOf;
import static jcuda.jcusparse.JCusparse.cusparseCooSetStridedBatch;
import static jcuda.jcusparse.JCusparse.cusparseDestroyDnMat;
import static jcuda.jcusparse.JCusparse.cusparseDestroyDnVec;
import static jcuda.jcusparse.JCusparse.cusparseDestroySpMat;
import static jcuda.jcusparse.JCusparse.cusparseDestroySpVec;
import static jcuda.jcusparse.JCusparse.cusparseDnMatSetStridedBatch;
import static jcuda.jcusparse.JCusparse.cusparseGetErrorName;
import static jcuda.jcusparse.JCusparse.cusparseGetErrorString;
import static jcuda.jcusparse.JCusparse.cusparseGetMatDiagType;
import static jcuda.jcusparse.JCusparse.cusparseGetMatFillMode;
import static jcuda.jcusparse.JCusparse.cusparseGetMatIndexBase;
import static jcuda.jcusparse.JCusparse.cusparseGetMatType;
import static jcuda.jcusparse.JCusparse.cusparseGetPointerMode;
import static jcuda.jcusparse.JCusparse.cusparseGetProperty;
import static jcuda.jcusparse.JCusparse.cusparseGetStream;
import static jcuda.jcusparse.JCusparse.cusparseGetVersion;
import static jcuda.jcusparse.JCusparse.cusparseSetMatDiagType;
import static jcuda.jcusparse.JCusparse.cusparseSetMatType;
import static jcuda.jcusparse.JCusparse.cusparseSetPointerMode;
import static jcuda.jcusparse.JCusparse.cusparseSpMatGetAttribute;
import static jcuda.jcusparse.JCusparse.cusparseSpMatGetFormat;
import static jcuda.jcusparse.JCusparse.cusparseSpMatGetIndexBase;
import static jcuda.jcusparse.JCusparse.cusparseSpMatGetStridedBatch;
import static jcuda.jcusparse.JCusparse.cusparseSpMatSetAttribute;
import static jcuda.jcusparse.JCusparse.cusparseSpVecGetIndexBase;
import static jcuda.jcusparse.cusparseDiagType.CUSPARSE_DIAG_TYPE_UNIT;
import static jcuda.jcusparse.cusparseIndexType.CUSPARSE_INDEX_32I;
import static jcuda.jcusparse.cusparseIndexType.CUSPARSE_INDEX_64I;
import static jcuda.jcusparse.cusparseMatrixType.CUSPARSE_MATRIX_TYPE_TRIANGULAR;
import static jcuda.jcusparse.cusparseOrder.CUSPARSE_ORDER_ROW;
import static jcuda.jcusparse.cusparsePointerMode.CUSPARSE_POINTER_MODE_DEVICE;
import static jcuda.jcusparse.cusparseSpMatAttribute.CUSPARSE_SPMAT_DIAG_TYPE;
import static jcuda.jcusparse.cusparseStatus.CUSPARSE_STATUS_INVALID_VALUE;
import static jcuda.jcusparse.cusparseStatus.CUSPARSE_STATUS_ZERO_PIVOT;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.conformance.Conformance;
import java.lang.reflect.Array;
import java.util.List;
import java.util.stream.Stream;
import jcuda.Pointer;
import jcuda.jcusparse.JCusparse;
import jcuda.jcusparse.cusparseConstDnMatDescr;
import jcuda.jcusparse.cusparseConstDnVecDescr;
import jcuda.jcusparse.cusparseConstSpMatDescr;
import jcuda.jcusparse.cusparseConstSpVecDescr;
import jcuda.jcusparse.cusparseDnMatDescr;
import jcuda.jcusparse.cusparseDnVecDescr;
import jcuda.jcusparse.cusparseMatDescr;
import jcuda.jcusparse.cusparseSpMatDescr;
import jcuda.jcusparse.cusparseSpVecDescr;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** cuSPARSE's descriptors give back what they were told. JCuda's getters of addresses and types do not work. */
@Tag(Conformance.CORRECTED)
class SparseDescriptorConformanceTest extends WithHandles {
    private final List<Pointer> memory = List.of(Ints.room(64), Ints.room(64), Ints.room(64));
    private final List<Pointer> other = List.of(Ints.room(64), Ints.room(64), Ints.room(64));

    SparseDescriptorConformanceTest() {
        super(Precision.D);
    }

    @Test
    void handleAndMatrixSettings() {
        cusparseMatDescr description = general(1);
        cusparseSetMatType(description, CUSPARSE_MATRIX_TYPE_TRIANGULAR);
        cusparseSetMatDiagType(description, CUSPARSE_DIAG_TYPE_UNIT);
        cusparseSetPointerMode(sparse, CUSPARSE_POINTER_MODE_DEVICE);

        assertEquals(
                List.of(3, 0, 1, 1),
                List.of(
                        cusparseGetMatType(description),
                        cusparseGetMatFillMode(description),
                        cusparseGetMatDiagType(description),
                        cusparseGetMatIndexBase(description)));
        assertEquals(CUSPARSE_POINTER_MODE_DEVICE, intOf(mode -> cusparseGetPointerMode(sparse, mode)));
        assertEquals(stream, filled(new cudaStream_t(), fetched -> cusparseGetStream(sparse, fetched)));
        assertEquals(
                intOf(version -> cusparseGetVersion(sparse, version)) / 1000,
                intOf(major -> cusparseGetProperty(0, major)));
        assertEquals("CUSPARSE_STATUS_ZERO_PIVOT", cusparseGetErrorName(CUSPARSE_STATUS_ZERO_PIVOT));
        assertEquals("invalid value", cusparseGetErrorString(CUSPARSE_STATUS_INVALID_VALUE));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Csr", "Csc", "Coo"})
    void sparseMatrices(String format) {
        List<Object> types = format.equals("Coo")
                ? List.of(CUSPARSE_INDEX_64I, 1, p.type)
                : List.of(CUSPARSE_INDEX_64I, CUSPARSE_INDEX_64I, 1, p.type);
        List<Object> facts = Stream.of(List.of(5L, 6L, 7L), memory, types)
                .<Object>flatMap(List::stream)
                .toList();
        cusparseSpMatDescr matrix = new cusparseSpMatDescr();

        checkBothForms(format, matrix, new cusparseConstSpMatDescr(), "SpMat", facts);
        function(format + "SetPointers", matrix, other);
        assertEquals(other, ask(format + "Get", matrix, facts).subList(3, 6));
        checkValues("SpMat", matrix, matrix.asConst());
        assertEquals(facts.subList(0, 3), ask("SpMatGetSize", matrix.asConst(), facts.subList(0, 3)));
        assertEquals(
                List.of("Csr", "Csc", "Coo").indexOf(format) + 1,
                intOf(value -> cusparseSpMatGetFormat(matrix.asConst(), value)));
        assertEquals(1, intOf(value -> cusparseSpMatGetIndexBase(matrix.asConst(), value)));
        cusparseSpMatSetAttribute(matrix, CUSPARSE_SPMAT_DIAG_TYPE, Pointer.to(new int[] {1}), 4);
        assertEquals(
                1, countOf(value -> cusparseSpMatGetAttribute(matrix.asConst(), CUSPARSE_SPMAT_DIAG_TYPE, value, 4)));
        if (format.equals("Coo")) {
            cusparseCooSetStridedBatch(matrix, 3, 7);
            assertEquals(3, intOf(count -> cusparseSpMatGetStridedBatch(matrix.asConst(), count)));
        }
        cusparseDestroySpMat(matrix.asConst());
    }

    @Test
    void blockedEll() {
        List<Object> facts = List.of(4L, 6L, 2L, 4L, memory.get(0), memory.get(1), CUSPARSE_INDEX_32I, 0, p.type);
        cusparseSpMatDescr matrix = new cusparseSpMatDescr();
        cusparseConstSpMatDescr readOnly = new cusparseConstSpMatDescr();

        function("CreateBlockedEll", matrix, facts);
        function("CreateConstBlockedEll", readOnly, facts);

        for (cusparseConstSpMatDescr each : List.of(matrix.asConst(), readOnly)) {
            assertEquals(facts, ask("ConstBlockedEllGet", each, facts));
            cusparseDestroySpMat(each);
        }
    }

    @Test
    void vectorsAndDenseMatrices() {
        cusparseSpVecDescr packed = new cusparseSpVecDescr();
        cusparseDnVecDescr vector = new cusparseDnVecDescr();
        cusparseDnMatDescr matrix = new cusparseDnMatDescr();

        checkBothForms(
                "SpVec",
                packed,
                new cusparseConstSpVecDescr(),
                "SpVec",
                List.of(9L, 4L, memory.get(0), memory.get(1), CUSPARSE_INDEX_32I, 1, p.type));
        checkBothForms("DnVec", vector, new cusparseConstDnVecDescr(), "DnVec", List.of(9L, memory.get(0), p.type));
        checkBothForms(
                "DnMat",
                matrix,
                new cusparseConstDnMatDescr(),
                "DnMat",
                List.of(3L, 4L, 5L, memory.get(0), p.type, CUSPARSE_ORDER_ROW));
        checkValues("SpVec", packed, packed.asConst());
        checkValues("DnVec", vector, vector.asConst());
        checkValues("DnMat", matrix, matrix.asConst());
        cusparseDnMatSetStridedBatch(matrix, 2, 20);

        assertEquals(1, intOf(base -> cusparseSpVecGetIndexBase(packed.asConst(), base)));
        assertEquals(List.of(2, 20L), ask("DnMatGetStridedBatch", matrix.asConst(), List.of(0, 0L)));
        cusparseDestroySpVec(packed.asConst());
        cusparseDestroyDnVec(vector.asConst());
        cusparseDestroyDnMat(matrix.asConst());
    }

    private void checkBothForms(String form, Object mutable, Object readOnly, String kind, List<Object> facts) {
        function("Create" + form, mutable, facts);
        function("CreateConst" + form, readOnly, facts);
        assertEquals(facts, ask(form + "Get", mutable, facts));
        assertEquals(facts, ask("Const" + form + "Get", readOnly, facts));
        function("Destroy" + kind, readOnly);
    }

    private void checkValues(String kind, Object mutable, Object readOnly) {
        Pointer slot = new Pointer();
        function(kind + "SetValues", mutable, other.get(0));
        function("Const" + kind + "GetValues", readOnly, Pointer.to(slot));

        assertEquals(other.subList(0, 1), ask(kind + "GetValues", mutable, List.of(slot)));
        assertEquals(other.get(0), slot);
    }

    /** Calls a getter whose results have the types of the examples. */
    private List<Object> ask(String getter, Object descriptor, List<Object> examples) {
        List<Object> outputs = examples.stream()
                .<Object>map(each ->
                        each instanceof Long ? new long[1] : each instanceof Integer ? new int[1] : new Pointer())
                .toList();
        function(getter, descriptor, outputs);
        return outputs.stream()
                .map(output -> output instanceof Pointer ? output : Array.get(output, 0))
                .toList();
    }

    private void function(String name, Object... arguments) {
        p.call(JCusparse.class, "cusparse" + name, arguments);
    }
}
