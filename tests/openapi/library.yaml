# A made-up API with one of each thing that real OpenAPI 3 documents hold.
openapi: 3.0.3
info: { title: Library - Public API, version: 1.0 }
servers:
  - url: https://{region}.library.example:{port}/v1/
    variables:
      region: { default: eu, enum: [eu, us] }
      port: { default: 8443 }
security:
  - password: []
  - token: []
paths:
  /shelves/{Sid}.json:
    parameters:
      - $ref: "#/components/parameters/Sid"
      - { name: lang, in: query, schema: { type: string } }
    get:
      operationId: getShelf
      tags: [shelves]
      summary: Get a shelf
      description: <p>Lists <b>its</b> books &amp; more. See [the guide](https://library.example/guide).</p>
      parameters:
        - { name: lang, in: query, required: true, schema: { type: string, enum: [en, no] } }
        - { name: ids, in: query, explode: false, schema: &numbers { type: array, items: { type: integer } } }
        - { name: "tag[]", in: query, schema: { type: array, items: { type: string } } }
        - { name: floors, in: query, style: pipeDelimited, schema: *numbers }
        - { name: filter, in: query, style: deepObject, schema: &range { properties: { min: { type: integer } } } }
        - { name: page, in: query, schema: *range }
        - { name: where, in: query, content: { application/json: { schema: *range } } }
        - { name: Added<, in: query, schema: { type: string, format: date } }
        - { name: limit, in: query, schema: { type: integer, default: 20 } }
        - { name: sort_by, in: query, deprecated: true, schema: { type: string } }
        - { name: X-Request-Id, in: header, schema: { type: string } }
        - { name: Library-Version, in: header, schema: { type: string, default: 2030-01-31 } }
        - { name: Content-Type, in: header, required: true, schema: { type: string } }
        - { name: theme, in: cookie, schema: { type: string } }
      responses:
        200:
          description: The shelf.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Shelf" }
              example: { id: 7, name: Poetry }
    patch:
      operationId: updateShelf
      tags: [shelves]
      requestBody:
        content:
          application/xml: {}
          application/merge-patch+json: { schema: { $ref: "#/components/schemas/Shelf" } }
  /files/{path}:
    get:
      servers: [{ url: "https://files.library.example" }]
      parameters: [{ name: path, in: path, required: true, allowReserved: true, schema: { type: string } }]
      responses: { 200: { description: The text., content: { text/markdown: {} } } }
    put:
      requestBody: { required: true, content: { text/plain: { schema: { type: string } } } }
    post:
      operationId: upload
      requestBody:
        content: { multipart/form-data: { schema: { properties: { file: { type: string, format: binary } } } } }
  /loans:
    post:
      operationId: loans
      security: [{ key: [], member: [] }]
      requestBody:
        content:
          application/x-www-form-urlencoded:
            schema:
              required: [book]
              properties: { book: { type: string }, days: *range, notify: *range, copies: *numbers }
            encoding: { days: { style: deepObject, explode: true } }
    put:
      operationId: loans
      security: [{ client: [loans] }]
      requestBody: { required: true, content: { application/json: { schema: *numbers } } }
    delete:
      operationId: cancelLoans
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              oneOf: [{ $ref: "#/components/schemas/ByBook" }, { $ref: "#/components/schemas/ByAge" }]
              discriminator: { propertyName: by, mapping: { book: "#/components/schemas/ByBook" } }
  /cover:
    get:
      responses: { 200: { description: The cover., content: { image/png: {} } } }
components:
  parameters:
    Sid: { name: Sid, in: path, required: true, description: The shelf's id., schema: { type: string } }
  schemas:
    Shelf:
      type: object
      required: [id]
      properties:
        id: { type: integer, readOnly: true }
        Sid: { type: string }
        name: { type: string }
        public: { type: boolean, default: true }
        parent: { $ref: "#/components/schemas/Shelf" }
    ByBook: { required: [book], properties: { by: { type: string }, book: { type: string } } }
    ByAge: { required: [days], properties: { by: { type: string }, days: { type: integer } } }
  securitySchemes:
    password: { type: http, scheme: basic }
    token: { type: http, scheme: bearer }
    key: { type: apiKey, in: query, name: key }
    member: { type: apiKey, in: header, name: X-Member }
    client: { type: oauth2, flows: { clientCredentials: { tokenUrl: /oauth/token, scopes: {} } } }
