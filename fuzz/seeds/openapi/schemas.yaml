openapi: 3.1.0
info: {title: Trees}
servers: [{url: "https://{region}.trees.example/v1", variables: {region: {default: eu}}}]
paths:
  /trees/{id}:
    put:
      operationId: plant
      description: "Plants a <b>tree</b>. See [the guide](https://trees.example)."
      parameters:
        - {name: id, in: path, required: true, schema: &id {type: string, pattern: "^[a-z]{2,}$", example: oak}}
        - {name: "filter[age]", in: query, style: deepObject, schema: {type: object, additionalProperties: *id}}
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Tree"}}}}
      responses: {200: {content: {application/json: {schema: {$ref: "#/components/schemas/Tree"}}}}}
components:
  schemas:
    Tree:
      required: [kind]
      allOf: [{properties: {kind: {enum: [oak, elm, 1], default: oak}}}]
      properties:
        height: {type: [number, "null"], minimum: 0, exclusiveMaximum: 99.5, multipleOf: 0.5}
        planted: {<<: *id, format: date, maxLength: 10}
        branches: {type: array, minItems: 1, items: {oneOf: [{$ref: "#/components/schemas/Tree"}, {const: leaf}]}}
