- id: 1.0.0
  component_versions: { Store: "4.0", Proxy: "1.0" }
- id: 1.1.0
  changes:
    - { id: paging, type: breaking_change, summary: Lists are paged, impacts: [{ component: api }] }
    - { id: layout, type: removal, summary: The flat layout is gone, impacts: [{ component: store }] }
    - { id: ends, type: announcement, summary: API v1 will end }
    - { id: typo, type: fix, summary: A typo }
- id: 1.2.0
  skip: true
  upgrade_notes: |
    ## Move the data

    ```sh
    acme migrate --all
    ```
- id: 1.2.1
  branch: lts
  changes:
    - { id: reindex, type: fix, summary: Indexes are whole, action_items: [Run `acme reindex`] }
- id: 1.3.0
  component_versions: { Store: "5.0" }
  changes:
    - { type: other, summary: Something else }
- id: 1.4.0
  changes:
    - { type: announcement, summary: API v1 will end }
  notes:
    - { title: Disks, body: "**Warning:** the disk fills faster." }
- id: 1.4.1
- id: 2.0.0-rc.1
  changes:
    - { type: behavior_change, summary: Retries wait longer, description: Up to a minute. }
- id: 2.0.0
  requires: 1.4.0
- id: 2.1.0
  stop_condition: you use plug-ins
- id: 2.2.0
  requires: 2.1.0
  component_versions: { Cache: "7" }
- id: 3.0.0
  requires: 2.5.0
- id: 3.1.0
  skip: true
- id: 3.2.0
  requires: 3.1.0
