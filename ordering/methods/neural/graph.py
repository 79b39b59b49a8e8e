"""The network as an ONNX graph, for one text at a time. `network.py` is the same network in torch."""

from onnx import TensorProto

from ordering.methods.neural.inputs import OWN_SENTENCE, RELATIONS
from ordering.pretrained.bert import Shape, Weights
from ordering.pretrained.runtime import quantize
from ordering.pretrained.session import build_graph

# Low enough to mask a token, but not to give denormal numbers, which some processors are slow at.
_MASKED = -60.0

_START = f"""
<ir_version: 9, opset_import: ["": 17, "com.microsoft": 1]>
neural (int64[T] tokens, int64[T] token_positions, int64[T] token_roles, uint8[T, T] relations, float[N, T] members)
    => (float[N, N] precedes, float[N, N] follows, float[N] first, float[N] last)
<int64[1] axis0 = {{0}}, int64[1] axis1 = {{1}}, int64[2] axes01 = {{0, 1}}, int64[2] rows = {{0, -1}},
 int64[2] batch_and_heads = {{1, -1}}, int64 zero = {{0}}, int64 one = {{1}}, int64 two = {{2}},
 float least_peak = {{0.5}}, float three = {{3.0}},
 float tiny = {{1e-12}}, float never = {{{_MASKED}}}, float allowed = {{0.0}},
 int32 own = {{{OWN_SENTENCE}}}, int32[{RELATIONS}, 1, 1] kinds = {{{", ".join(map(str, range(RELATIONS)))}}}>
{{
    word = Gather(words, tokens)
    position = Gather(positions, token_positions)
    kind_of_text = Gather(types, zero)
    summed = Sum(word, position, kind_of_text)
    batched = Unsqueeze(summed, axis0)

    relation = Cast<to = {TensorProto.INT32}>(relations)
    is_own = Equal(relation, own)
    apart_2d = Where(is_own, allowed, never)
    apart = Unsqueeze(apart_2d, axes01)
    is_kind = Equal(relation, kinds)
    one_hot_3d = Cast<to = {TensorProto.FLOAT}>(is_kind)
    one_hot = Reshape(one_hot_3d, rows)
    square = Shape(relations)
    bias_shape = Concat<axis = 0>(batch_and_heads, square)
"""

_BETWEEN = """
    alone = Squeeze({states}, axis0)
    real = ReduceSum(members, axis0)
    real_sum = MatMul(real, alone)
    real_count = ReduceSum(real)
    centre = Div(real_sum, real_count)
    centred = Sub(alone, centre)
    lengths = ReduceL2<axes = [1]>(centred)
    divisors = Max(lengths, tiny)
    directions = Div(centred, divisors)
    cosines = Gemm<transB = 1>(directions, directions)
    positive = Relu(cosines)
    likeness = Pow(positive, three)

    role = Gather(roles, token_roles)
    with_roles = Add({states}, role)
"""

# {l} is the layer's name. Its matrices are int8, and their inputs are rounded to eight bits as they arrive.
# A few tokens' states are ten times the others' in the feed-forward part, so there each is first divided by its peak.
_LAYER = """
    {l}_q = {product}({states}, {l}_query_weight, {l}_query_scale, "", {l}_query_bias)
    {l}_k = {product}({states}, {l}_key_weight, {l}_key_scale, "", {l}_key_bias)
    {l}_v = {product}({states}, {l}_value_weight, {l}_value_scale, "", {l}_value_bias)
    {l}_seen = com.microsoft.MultiHeadAttention<num_heads = {heads}>({l}_q, {l}_k, {l}_v, "", "", {bias})
    {l}_mixed = {product}({l}_seen, {l}_mix_weight, {l}_mix_scale, "", {l}_mix_bias)
    {l}_sum = Add({states}, {l}_mixed)
    {l}_half = {norm}({l}_sum, {l}_mix_norm_weight, {l}_mix_norm_bias)
    {l}_sizes = Abs({l}_half)
    {l}_peak = ReduceMax<axes = [2]>({l}_sizes)
    {l}_level = Div({l}_half, {l}_peak)
    {l}_level_wide = {product}({l}_level, {l}_up_weight, {l}_up_scale)
    {l}_wide = Mul({l}_level_wide, {l}_peak)
    {l}_raised = com.microsoft.BiasGelu({l}_wide, {l}_up_bias)
    {l}_highest = ReduceMax<axes = [2]>({l}_raised)
    {l}_raised_peak = Max({l}_highest, least_peak)
    {l}_level_raised = Div({l}_raised, {l}_raised_peak)
    {l}_level_lowered = {product}({l}_level_raised, {l}_down_weight, {l}_down_scale)
    {l}_lowered = Mul({l}_level_lowered, {l}_raised_peak)
    {l}_total = Sum({l}_half, {l}_lowered, {l}_down_bias)
    {l} = {norm}({l}_total, {l}_down_norm_weight, {l}_down_norm_bias)
"""

_BIAS = """
    {l}_flat_bias = MatMul({l}_relations, one_hot)
    {l}_bias = Reshape({l}_flat_bias, bias_shape)
"""

_HEADS = """
    states = Squeeze({states}, axis0)
    sums = MatMul(members, states)
    counts = ReduceSum(members, axis1)
    means = Div(sums, counts)
    starts = ArgMax<axis = 1, keepdims = 0>(members)
    summaries = Gather(states, starts)
    pooled = Concat<axis = 1>(means, summaries)
    projected = Gemm<transB = 1>(pooled, head_sentence_weight, head_sentence_bias)
    sentences = com.microsoft.Gelu(projected)
    singles = Gemm<transB = 1>(sentences, head_alone_weight, head_alone_bias)
    earliness = Gather<axis = 1>(singles, axis0)
    first = Gather<axis = 1>(singles, one)
    last = Gather<axis = 1>(singles, two)

    token_gates = Gemm<transB = 1>(states, head_gates_weight, head_gates_bias)
    gate_rows = Transpose(token_gates)
    spread = Unsqueeze(gate_rows, axis1)
    gates = Mul(spread, members)
    sources, targets = Split<axis = 0>(gates)
    reached = MatMul(sources, likeness)
    target_columns = Transpose<perm = [0, 2, 1]>(targets)
    echoes = MatMul(reached, target_columns)
    pair_echoes = Transpose<perm = [1, 2, 0]>(echoes)
    damped = Asinh(pair_echoes)
    sides = Gemm<transB = 1>(sentences, head_sides_weight, head_sides_bias)
    before, after, left, right = Split<axis = 1>(sides)
    left_rows = Unsqueeze(left, axis1)
    before_rows = Unsqueeze(before, axis1)
    products = Mul(left_rows, right)
    joint = Concat<axis = 2>(products, damped)
    pair_matrix = Transpose(head_pair_weight)
    mixed = MatMul(joint, pair_matrix)
    pair_sums = Sum(mixed, head_pair_bias, before_rows, after)
    pairs = com.microsoft.Gelu(pair_sums)
    terms_matrix = Transpose(head_terms_weight)
    unbiased = MatMul(pairs, terms_matrix)
    terms = Add(unbiased, head_terms_bias)
    follows = Gather<axis = 2>(terms, one)
    pair_earliness = Gather<axis = 2>(terms, zero)
    forwards = Add(pair_earliness, earliness)
    backwards = Transpose(forwards)
    precedes = Sub(forwards, backwards)
"""


def network_graph(shape: Shape, weights: Weights) -> bytes:
    """Return the serialised graph. It names the weights, but does not hold them."""
    norm = f"LayerNormalization<epsilon = {shape.epsilon:e}>"
    common = {"norm": norm, "product": "com.microsoft.DynamicQuantizeMatMul", "heads": shape.heads}
    parts = [_START, f"embedded = {norm}(batched, embedding_norm_weight, embedding_norm_bias)"]
    states = "embedded"
    for layer in range(shape.layers):
        name, bias = f"layer{layer}", "apart"
        if layer == shape.frozen_layers:
            parts.append(_BETWEEN.format(states=states))
            states = "with_roles"
        if layer >= shape.frozen_layers:
            parts.append(_BIAS.format(l=name))
            bias = f"{name}_bias"
        parts.append(_LAYER.format(l=name, states=states, bias=bias, **common))
        states = name
    return build_graph("".join([*parts, _HEADS.format(states=states), "}"]), quantize(weights))
